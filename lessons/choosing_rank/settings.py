"""What the learner can change."""

from lessons.shared.pictures import picture_setting
from lessons.shared.settings import Choice, Real, Switch, Whole

RANK = Whole("rank", 2, 1, 150)
TRUE_RANK = Whole("true_rank", 5, 1, 10)
NOISE = Real("noise", 0.5, 0.5, 8)
RISING_NOISE = Real("rising_noise", 2.0, NOISE.low, NOISE.high)
SHARE = Real("share", 99.0, 50, 99.9)
SQUARES_SHARE = Real("squares_share", 95.0, SHARE.low, SHARE.high)
CUTOFF = Choice("cutoff", "1", ["1", "5", "10", "25"])
OFFSET = Switch("offset", False)
PICTURE = picture_setting("picture", "camera")
GRAIN = Choice("grain", "40", ["10", "20", "40", "80"])
PICTURE_RANK = Whole("picture_rank", 64, 1, 192)
TONES = Choice("tones", "2", ["1", "2", "3"])
SIGNAL_RANK = Whole("signal_rank", 2, 1, 80)
DIGIT_RANK = Whole("digit_rank", 3, 1, 64)
GUESS = Whole("guess", 1, 1, 150, linked=False)
SETTINGS = (
    RANK,
    TRUE_RANK,
    NOISE,
    RISING_NOISE,
    SHARE,
    SQUARES_SHARE,
    CUTOFF,
    OFFSET,
    PICTURE,
    GRAIN,
    PICTURE_RANK,
    TONES,
    SIGNAL_RANK,
    DIGIT_RANK,
    GUESS,
)
