"""What the learner can change."""

from collections.abc import Sequence
from typing import Any

from core.typed.matrices import parse_matrix
from lessons.shared.settings import Choice, Matrix, Setting, Switch, Whole

EXAMPLES = {
    "usual": "1 0; 0 1; 1 1",
    "square": "3 0; 4 5",
    "wide": "1 1 0; 0 1 1",
    "rank_one": "1 2; 2 4; 2 4",
    "shear": "1 1; 0 1",
    "untidy": "1 2 0; 0 1 3; 1 0 1",
}
MATRIX = Matrix("A", parse_matrix(EXAMPLES["usual"]), rows=(1, 4), columns=(1, 4), largest=1000)
STAGE = Whole("stage", 1, 0, 12)
RANK = Whole("rank", 1, 1, 4)

FORM = Whole("form", 0, 0, 3)
ROWS, COLUMNS = Whole("m", 8, 1, 2000), Whole("n", 5, 1, 2000)
TRUE_RANK, KEPT = Whole("r", 3, 1, 2000), Whole("k", 2, 1, 2000)
SIZES = (ROWS, COLUMNS, TRUE_RANK, KEPT)
SHAPES = {"tall": (8, 5, 3, 2), "wide": (5, 8, 3, 2), "table": (2000, 20, 20, 5)}

REVERSIBLE = ("u1", "u2", "v1", "v2")
REVERSED = tuple(Switch(name, False) for name in REVERSIBLE)
TASK_REVERSED = tuple(Switch(f"task_{name}", False, linked=False) for name in REVERSIBLE)

PAIRS = {"distinct": [[3, 0], [4, 5]], "equal": [[3, -4], [4, 3]]}
VALUES = Choice("values", "distinct", list(PAIRS))
TURN = Whole("turn", 0, 0, 180)

SETTINGS: Sequence[Setting[Any]] = (
    MATRIX,
    STAGE,
    RANK,
    FORM,
    *SIZES,
    *REVERSED,
    *TASK_REVERSED,
    VALUES,
    TURN,
)
