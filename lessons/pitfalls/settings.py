"""What the learner can change."""

from core.pitfalls.digits import SMALL_NUMBERS
from lessons.shared.settings import Choice, Real, Switch, Whole

# These two count along SMALL_NUMBERS.
MU = Whole("mu", 9, 0, len(SMALL_NUMBERS) - 1)
DELTA = Whole("delta", 9, 0, len(SMALL_NUMBERS) - 1)
PRECISION = Choice("precision", "float64", ["float32", "float64", "longdouble"])
BAD_ENTRY = Choice("bad_entry", "missing", ["missing", "infinite"])
REFLECTIONS = Whole("reflections", 0, 0, 3)
DECAY = Choice("decay", "fast", ["fast", "slow", "diagonal"])
POWER_STEPS = Whole("power_steps", 2, 0, 6)
TOLERANCE = Real("tolerance", -18.0, -18, -0.5)  # its logarithm
TASK_TOLERANCE = Real("task_tolerance", -15.0, TOLERANCE.low, TOLERANCE.high, linked=False)
REVERSED = (Switch("reverse_first", False), Switch("reverse_second", False))
SECOND = Real("second", 0.5, 0.001, 1)
ROWS = Whole("rows", 200, 20, 100_000)
FAULT = Choice("fault", "offset", ["offset", "units"])
SEVERITY = Whole("severity", 5, 0, 7)
REMEDY = Choice("remedy", "none", ["none", "centre", "standardise"])
SETTINGS = (
    MU,
    PRECISION,
    DELTA,
    BAD_ENTRY,
    REFLECTIONS,
    DECAY,
    POWER_STEPS,
    TOLERANCE,
    TASK_TOLERANCE,
    *REVERSED,
    SECOND,
    ROWS,
    FAULT,
    SEVERITY,
    REMEDY,
)
