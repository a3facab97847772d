"""What the learner can change."""

from core.exact import five_by_five
from core.exact.surds import Numbers
from core.typed.matrices import Rows, parse_matrix
from lessons.shared.settings import Matrix, Real, Whole, seed_setting


def as_rows(matrix: Numbers) -> Rows:
    return tuple(map(tuple, matrix))


FIVE, USUAL_OMEGA = as_rows(five_by_five.A), as_rows(five_by_five.omega())

STAGE = Whole("stage", 0, 0, 10)
LEAN = Real("t", float(five_by_five.USUAL_LEAN), 0, 20)
TASK_LEAN = Real("task_t", LEAN.default, LEAN.low, LEAN.high, linked=False)
POWER = Whole("power_steps", 0, 0, 3)
NUDGE = Real("nudge", 0.0, 0, 1)

MATRIX = Matrix("A", FIVE, rows=(1, 5), columns=(1, 5), largest=1000)
OMEGA = Matrix("omega", USUAL_OMEGA, rows=(1, 5), columns=(1, 5), largest=1000)
RANK = Whole("rank", five_by_five.RANK, 1, 5)
OWN_POWER = Whole("own_power", 0, 0, 3)
OWN_STAGE = Whole("own_stage", 2, 0, 12)
SEED = seed_setting()
SETTINGS = (STAGE, LEAN, TASK_LEAN, POWER, NUDGE, MATRIX, OMEGA, RANK, OWN_POWER, OWN_STAGE, SEED)

EXAMPLES = {
    "usual": (FIVE, USUAL_OMEGA),
    "blind": (FIVE, parse_matrix("0 0 0 0; 1 0 0 0; 0 1 0 0; 0 0 1 0; 0 0 0 1")),
    "bare": (FIVE, parse_matrix("1 0; 0 1; 1 0; 0 1; 0 0")),
    "rank_two": (
        parse_matrix("2 2 2 2; 2 2 2 2; 1 -1 1 -1; 1 -1 1 -1"),
        parse_matrix("1 0; 0 1; 2 0; 0 0"),
    ),
    "repeated": (parse_matrix("1 0 0; 0 1 0; 0 0 1"), parse_matrix("1 1; 0 0; 0 0")),
}
