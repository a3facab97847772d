"""What the learner can change. Each experiment has its own, so that a click reruns only one."""

from core.spectra import DECAYS
from core.theory.bounds import QUANTITIES
from lessons.shared.pictures import picture_setting
from lessons.shared.settings import Choice, Whole, seed_setting

SOURCES = (*DECAYS, "picture")
PICTURE = picture_setting("picture", "camera")

SOURCE = Choice("source", "slow", SOURCES)
RANK = Whole("rank", 5, 1, 8)
OVERSAMPLE = Whole("oversample", 2, 0, 10)
BATCH = seed_setting("batch")
POWER_STEPS = Whole("power_steps", 0, 0, 3)
SEED = seed_setting()
PROBES = Whole("probes", 3, 1, 10)

SWEEP_SOURCE = Choice("sweep_source", "noisy", ("noisy", *SOURCES))
SWEEP_STEPS = Whole("sweep_q", 0, 0, 3)

QUANTITY = Choice("quantity", "outside", QUANTITIES)
BOUND_SOURCE = Choice("bound_source", "gapped", SOURCES)
BOUND_RANK = Whole("bound_k", 5, 1, 10)
BOUND_OVERSAMPLE = Whole("bound_p", 5, 0, 10)
BOUND_STEPS = Whole("bound_q", 0, 0, 2)

SAMPLES = Whole("samples", 5, 1, 8)
RACE = Whole("race", 0, 0, 2**40, linked=False)  # a new number for each race; 0 before the first
TASK_OVERSAMPLE = Whole("task_p", 0, 0, OVERSAMPLE.high, linked=False)

SETTINGS = (
    PICTURE,
    SOURCE,
    RANK,
    OVERSAMPLE,
    BATCH,
    POWER_STEPS,
    SEED,
    PROBES,
    SWEEP_SOURCE,
    SWEEP_STEPS,
    QUANTITY,
    BOUND_SOURCE,
    BOUND_RANK,
    BOUND_OVERSAMPLE,
    BOUND_STEPS,
    SAMPLES,
    RACE,
    TASK_OVERSAMPLE,
)
