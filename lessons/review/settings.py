"""What the learner can change."""

from lessons.shared.settings import Whole

RANK = Whole("rank", 7, 1, 30)
ENERGY_RANK = Whole("energy_rank", RANK.low, RANK.low, RANK.high, linked=False)
STRETCH_RANK = Whole("stretch_rank", RANK.low, RANK.low, RANK.high, linked=False)
SETTINGS = (RANK, ENERGY_RANK, STRETCH_RANK)
