"""What the learner can change."""

from core.models.clips import WORKING_FRAMES
from core.models.staging import FRAMES, MOORED_FRAME
from lessons.shared.pictures import picture_setting
from lessons.shared.settings import Choice, Real, Whole

FRAME = Whole("frame", MOORED_FRAME + 1, 1, FRAMES)
OUTLIER = Whole("outlier", 8, 0, 30)
RANK = Whole("rank", 1, 1, FRAMES)
STEP = Whole("step", 2, 1, 100)
PENALTY = Real("penalty", 1.0, 0.125, 8)
WAITING = Whole("waiting", 12, 0, FRAMES)
LAMP = Whole("lamp", 4, 1, FRAMES)
PICTURE = picture_setting("picture", "tartan")
SCRATCHES = Whole("scratches", 12, 0, 160)
OWN_FRAME = Whole("own_frame", 1, 1, WORKING_FRAMES, linked=False)
MULTIPLES = {"quarter": 0.25, "half": 0.5, "textbook": 1.0, "double": 2.0}
OWN_PENALTY = Choice("own_penalty", "half", list(MULTIPLES))
PRACTICE_PENALTY = Real("practice_penalty", 4.0, PENALTY.low, PENALTY.high, linked=False)
SETTINGS = (
    *(FRAME, OUTLIER, RANK, STEP, PENALTY, WAITING),
    *(LAMP, PICTURE, SCRATCHES, OWN_FRAME, OWN_PENALTY, PRACTICE_PENALTY),
)
