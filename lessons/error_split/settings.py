"""What the learner can change."""

from core.exact import splitting
from core.typed.matrices import parse_matrix
from lessons.shared.pictures import picture_setting
from lessons.shared.settings import Choice, Matrix, Whole, seed_setting

EXAMPLES = {
    "start": parse_matrix("-1.5 -2.5 2.5; -0.5 0.5 -2"),
    "zero": parse_matrix("0 0 0; 0 0 0"),
    "other": parse_matrix("-0.5 -2.5 2.5; 2.5 -1.5 0.5"),
    "best": tuple(map(tuple, splitting.B)),
}
GUESS = Matrix("C", EXAMPLES["start"], rows=(2, 2), columns=(3, 3), largest=100)
TASK_GUESS = Matrix("task", EXAMPLES["other"], rows=(2, 2), columns=(3, 3), largest=100)
COLUMN = Choice("column", "1", ["1", "2", "3"])
STAGE = Whole("stage", 0, 0, 4)
KEPT = Whole("kept", 2, 1, 4)
TILT = Whole("tilt", 30, -90, 90)

PICTURE = picture_setting("picture", "camera")
RANKS = (1, 2, 3, 5, 7, 10, 15, 20, 30)
RANK = Whole("rank", 10, RANKS[0], RANKS[-1])
OVERSAMPLE = Choice("oversample", "5", ["0", "2", "5", "10", "20"])
POWER = Choice("power_steps", "0", ["0", "1", "2"])
SEED = seed_setting()
SETTINGS = (GUESS, TASK_GUESS, COLUMN, STAGE, KEPT, TILT, PICTURE, RANK, OVERSAMPLE, POWER, SEED)
