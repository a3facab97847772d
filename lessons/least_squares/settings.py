"""What the learner can change."""

from core.applications.regression import MAX_COLUMNS
from core.typed.matrices import parse_matrix
from lessons.shared.settings import Choice, Matrix, Real, Switch, Whole, seed_setting
from lessons.shared.tables import table_setting

EXAMPLES = {
    "loose": "1.5 2.5; 3 1; 3.5 5; 5.5 2.5; 6 7; 7.5 4; 8 6.5",
    "tight": "1 1.6; 2.5 2.1; 4 3.5; 5 3.8; 6.5 5.1; 8 5.6; 9 6.7",
    "steep": "4.6 0.8; 5.6 1.8; 4.2 3; 5.8 4; 4.4 5; 5 7.2; 5.8 6.2",
    "outlier": "1 1.6; 2.5 2.1; 4 3.5; 5 3.8; 6.5 5.1; 8 5.6; 9 0.5",
}
POINTS = Matrix("points", parse_matrix(EXAMPLES["loose"]), rows=(7, 7), columns=(2, 2), largest=10)
TERMS = Whole("terms", 1, 0, 2)
SHIFT = Real("shift", 2.5, -4, 4)
INVERT_ALL = Switch("invert_all", False)
CONDITION = Choice("condition", "20", ("1", "5", "20"))
ANGLE = Whole("angle", 30, 0, 360)
RANK = Whole("rank", 6, 1, 48)
PENALTY = Real("penalty", -1.0, -10, 1)  # the power of ten
SEED = seed_setting()
TABLE = table_setting("table", ("penguins", "iris", "longley", "pearson"), "penguins")
TARGET = Whole("target", 3, 0, MAX_COLUMNS - 1)
METHOD = Choice("method", "ordinary", ("ordinary", "ridge", "total"))
STANDARDISE = Switch("standardise", True)
RIDGE_EXPONENT = Real("ridge_exponent", 1.0, -4, 8)  # log₁₀ λ
PRACTICE_RANK = Whole("practice_rank", RANK.low, RANK.low, RANK.high, linked=False)
SETTINGS = (
    *(POINTS, TERMS, SHIFT, INVERT_ALL, CONDITION, ANGLE),
    *(RANK, PENALTY, SEED, TABLE, TARGET, METHOD, STANDARDISE, RIDGE_EXPONENT, PRACTICE_RANK),
)
