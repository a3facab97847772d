"""What the learner can change."""

from core.typed.matrices import parse_matrix
from lessons.shared.pictures import picture_setting
from lessons.shared.settings import Choice, Matrix, Switch, Whole

EXAMPLES = {
    "ordinary": "-1 7 9 -4 -7; 2 3 5 3 4; 8 8 8 7 4; 8 -9 -9 6 -1; 5 4 8 -8 3; -9 -7 6 -4 9;"
    " -3 5 9 -4 9",
    "small": "1 2 3; 2 -1 4; 2 5 -2; 4 0 1",
    # Golub and Reinsch, Numerische Mathematik 14 (1970), 403–420.
    "published": "22 10 2 3 7; 14 7 10 0 8; -1 13 -1 -11 3; -3 -2 13 -2 4; 9 8 1 -2 4;"
    " 9 1 -7 5 -1; 2 -6 6 5 1; 4 5 0 -2 2",
    "repeated": "3 1 1 1; 1 3 1 1; 1 1 3 1; 1 1 1 3",
}
PUBLISHED_SQUARES = (1248, 400, 384, 0, 0)
SPARSE_SHAPES = {"large": (20_000, 10_000), "small": (500, 250)}
MOST_MOVES = 400

MATRIX = Matrix("A", parse_matrix(EXAMPLES["ordinary"]), rows=(2, 8), columns=(2, 6), largest=1000)
MOVE = Whole("move", 3, 0, MOST_MOVES)
PLAN = Choice("plan", "greedy", ["greedy", "patient"])
REFLECTION = Whole("reflection", 1, 0, 8)
SHIFTED = Switch("shifted", True)
ROTATION = Whole("rotation", 1, 0, MOST_MOVES)
SPARSE = Choice("sparse", "large", list(SPARSE_SHAPES))
STEPS = Whole("steps", 6, 1, 30)
TASK_STEPS = Whole("task_steps", STEPS.low, STEPS.low, STEPS.high, linked=False)
PICTURE = picture_setting("picture", "camera")
KEPT = Choice("kept", "10", ["3", "10", "30", "all"])
ARRIVED = Whole("arrived", 50, 0, 100)
BLOCK_TERMS = Whole("block_terms", 2, 1, 16)
BLOCK_SHARE = Whole("block_share", 40, 10, 150)
SETTINGS = (
    MATRIX,
    MOVE,
    PLAN,
    REFLECTION,
    SHIFTED,
    ROTATION,
    SPARSE,
    STEPS,
    TASK_STEPS,
    PICTURE,
    KEPT,
    ARRIVED,
    BLOCK_TERMS,
    BLOCK_SHARE,
)
