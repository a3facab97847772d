"""What the learner can change."""

import math
from typing import Any

from core.pictures.colour import MODES
from core.pictures.pixels import WORKING_PIXELS
from lessons.shared.pictures import picture_setting
from lessons.shared.settings import Choice, Real, Setting, Switch, Whole, seed_setting

MYSTERIES = ("cat", "rocket", "astronaut", "camera", "text")
GUESS_STOPS = (1, 2, 3, 4, 5, 6, 8, 10, 12, 15, 20, 30, 50)
TASK_PICTURES = ("camera", "cat", "astronaut")
TASK_TOP = 60

PICTURE = picture_setting("picture", "coffee")
MODE = Choice("mode", "rgb", tuple(MODES))
FULL = Switch("full", False)
RANK = Whole("rank", 12, 1, math.isqrt(WORKING_PIXELS))
VIEW = Choice("view", "layer", ("layer", "residual", "magnifier"))
WIPE = Real("wipe", 0.3, 0, 1)
SPOT_X = Real("x", 0.5, 0, 1)
SPOT_Y = Real("y", 0.5, 0, 1)
GOAL = Choice("goal", "energy", ("energy", "size"))
ENERGY = Real("energy", 90, 1, 100)
KILOBYTES = Whole("kilobytes", 20, 1, 5000)
OVERSAMPLE = Whole("oversample", 10, 0, 50)
POWER_STEPS = Whole("power_steps", 2, 0, 4)
SEED = seed_setting()
MYSTERY = Whole("mystery", 0, 0, len(MYSTERIES) - 1)
GUESS_RANK = Whole("guess_rank", 1, 1, GUESS_STOPS[-1])
TASK_RANK = Whole("task_rank", 1, 1, TASK_TOP, linked=False)

SETTINGS: tuple[Setting[Any], ...] = (
    PICTURE,
    MODE,
    FULL,
    RANK,
    VIEW,
    WIPE,
    SPOT_X,
    SPOT_Y,
    GOAL,
    ENERGY,
    KILOBYTES,
    OVERSAMPLE,
    POWER_STEPS,
    SEED,
    MYSTERY,
    GUESS_RANK,
    TASK_RANK,
)
