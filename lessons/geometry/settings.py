"""What the learner can change."""

from dataclasses import replace

from core.typed.matrices import parse_matrix
from lessons.shared.settings import Matrix, Real, Switch, Whole

MATRIX = Matrix("A", parse_matrix("2 1; 0 1"), rows=(2, 2), columns=(2, 2), largest=1000)
TURN = Whole("turn", 0, 0, 180)
STAGE = Real("stage", 0.0, 0, 3)
EIGENVECTORS = Switch("eigenvectors", True)
DROPPED = Switch("dropped", False)
SOLIDS = {
    "full": "1.5 0.5 0; 0 1 0.5; 0.5 0 0.6",
    "tall": "1 0; 0 1; 1 1",
    "wide": "1 0 1; 0 1 1",
    "flat": "1 0 1; 0 1 0; 1 0 1",
}
SOLID = Matrix("M", parse_matrix(SOLIDS["full"]), rows=(2, 3), columns=(2, 3), largest=1000)
TASK_MATRIX = replace(MATRIX, name="task", default=parse_matrix("1.5 -0.5; 0.5 1"))
SETTINGS = (MATRIX, TASK_MATRIX, TURN, STAGE, EIGENVECTORS, DROPPED, SOLID)

EXAMPLES = {
    "shear": "1 1; 0 1",
    "rotation": "0.6 -0.8; 0.8 0.6",
    "reflection": "0.6 0.8; 0.8 -0.6",
    "symmetric": "1.5 0.75; 0.75 1",
    "nearly_singular": "1.5 1; 1 0.75",
    "rank_one": "1 2; 0.5 1",
    "equal": "1.5 -1; 1 1.5",
}
