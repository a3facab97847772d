"""What the learner can change."""

from dataclasses import replace

from core.typed.matrices import parse_matrix
from lessons.shared.settings import Matrix, Real, Switch, Whole
from lessons.shared.tables import table_setting

EXAMPLES = {
    "rising": "1 1.6; 2.6 0.8; 1.8 3.6; 4.4 1.4; 5.4 6.2; 6.4 2.8; 6.8 7.2; 8.4 4.2; 9 6.6",
    "falling": "3.4 7.4; 5 7.6; 4.2 5.8; 6.6 6.4; 5.4 4; 8 4.8; 7 2.8; 9.2 3; 8.8 1.4",
    "round": "7.5 4; 6.8 5.9; 5 7; 3 6.6; 1.7 5; 1.7 3; 3 1.4; 5 1; 6.8 2.1",
    "line": "0.5 1; 1.5 1.6; 2.5 2.2; 3.5 2.8; 5.5 4; 6.5 4.6; 7.5 5.2; 8.5 5.8; 0 0.7",
}
POINTS = Matrix("points", parse_matrix(EXAMPLES["rising"]), rows=(9, 9), columns=(2, 2), largest=10)
FAR_POINTS = Matrix(
    "far", parse_matrix(EXAMPLES["falling"]), rows=(9, 9), columns=(2, 2), largest=10
)
ANGLE = Whole("angle", 100, 0, 180)
WORKED = {
    "five": "7 6; 3 2; 6 3; 4 5; 5 4",
    "downhill": "9 11; 10 10; 11 9",
    "three_ways": "4 4 1; 0 0 1; 3 1 2; 1 3 0",
}
SAMPLES = Matrix("X", parse_matrix(WORKED["five"]), rows=(3, 5), columns=(2, 3), largest=1000)
STAGE = Whole("stage", 1, 0, 4)
CENTRE_CLOUD = Switch("centre_cloud", False)
TABLE = table_setting("table", ("penguins", "iris", "fertility"), "penguins")
CENTRE = Switch("centre", True)
STANDARDISE = Switch("standardise", False)
# A label column's number, from 1; 0 is no colouring, and −1 is the first column of categories.
COLOUR_BY = Whole("colour_by", -1, -1, 100)
KEPT = Whole("kept", 1, 1, 30)
SCORE = Real("score", 2.0, -3, 3)
RANK = Whole("rank", 5, 1, 64)
PRACTICE_RANK = Whole("practice_rank", RANK.low, RANK.low, RANK.high, linked=False)
PRACTICE_POINTS = replace(POINTS, name="practice_points", linked=False)
SETTINGS = (
    POINTS,
    FAR_POINTS,
    ANGLE,
    SAMPLES,
    STAGE,
    CENTRE_CLOUD,
    TABLE,
    CENTRE,
    STANDARDISE,
    COLOUR_BY,
    KEPT,
    SCORE,
    RANK,
    PRACTICE_RANK,
    PRACTICE_POINTS,
)
