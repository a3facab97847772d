"""The lesson plan."""

from core import InputError, exact_svd
from core.pitfalls import contagion, digits, memory, tolerance
from lessons.shared import controls
from lessons.shared.figures import figure, flipbook, still
from lessons.shared.lesson import Lesson
from lessons.shared.notation import number
from lessons.shared.snippet import snippet
from lessons.shared.text import fold, say, show
from lessons.shared.visit import visit

from . import exercises, misreading, rounding, settings
from .settings import BAD_ENTRY, DECAY, FAULT, PRECISION, REMEDY, REVERSED

LAUCHLI_MU = 1e-8


def squaring() -> None:
    say("opening")
    figure("pitfalls/digits", rounding.squaring(PRECISION.value), small=settings.MU)
    with controls.row():
        controls.buttons(PRECISION)
        if PRECISION.value == "longdouble":
            show("longer_refused" if digits.has_extended_precision() else "no_longer")
    say("squaring")
    fold("how_many_digits")


def cancellation() -> None:
    say("cancellation")
    show("shortcut")
    figure("pitfalls/digits", rounding.cancellation(), small=settings.DELTA)
    say("cancelled")


def power_steps() -> None:
    say("power_steps")
    controls.buttons(DECAY)
    flipbook(rounding.power(DECAY.value), settings.POWER_STEPS, height=270)
    say("collapsed")


def rank() -> None:
    A = tolerance.one_to_nine()
    say("rank")
    flipbook(rounding.threshold(0.0), settings.TOLERANCE, height=290)
    say("tolerance", norm=tolerance.decide(A, tolerance.usual_tolerance(A)).inverse_norm)


def perturbation() -> None:
    say("perturbation", size=misreading.SHAKE)
    flipbook(misreading.shaking(), settings.SECOND, height=290)
    show("weyl")
    say("perturbed")


def signs() -> None:
    say("signs")
    with controls.row():
        for switch in REVERSED:
            controls.switch(switch)
    still(misreading.unpaired(*(switch.value for switch in REVERSED)))
    show("paired")


def not_finite() -> None:
    say("not_finite")
    controls.buttons(BAD_ENTRY)
    flipbook(misreading.spreading(BAD_ENTRY.value), settings.REFLECTIONS, play=True)
    try:
        exact_svd(contagion.spoiled(misreading.BAD_ENTRIES[BAD_ENTRY.value]))
    except InputError as refusal:
        say("refused", message=refusal.text(visit().language))


def full_or_thin() -> None:
    m, n = 2000, misreading.COLUMNS
    say("full_or_thin", n=n)
    flipbook(misreading.sizes(), settings.ROWS, height=280)
    full, thin = (number(memory.megabytes(m, n, full=choice), 2) for choice in (True, False))
    say("thin", m=m, n=n, full=full, thin=thin)


def offsets() -> None:
    say("offsets")
    with controls.row():
        controls.buttons(FAULT)
        controls.buttons(REMEDY)
    flipbook(misreading.recorded(FAULT.value, REMEDY.value), settings.SEVERITY, height=240)
    say("prepared")


def troubleshooting() -> None:
    say("table")


def remember() -> None:
    say("remember")


def in_numpy() -> None:
    A, nine = digits.lauchli(LAUCHLI_MU), tolerance.one_to_nine()
    decision = tolerance.decide(nine, tolerance.usual_tolerance(nine))
    snippet(
        mu=LAUCHLI_MU,
        ratios=exact_svd(A).s[1:] / LAUCHLI_MU,
        gram=A.T @ A,
        rank=decision.rank,
        norm=decision.inverse_norm,
    )


LESSON = Lesson(
    [
        squaring,
        cancellation,
        exercises.which_decay,
        power_steps,
        rank,
        exercises.ill_conditioned,
        perturbation,
        signs,
        not_finite,
        full_or_thin,
        offsets,
        troubleshooting,
        remember,
        exercises.squared_condition,
        exercises.full_size,
        exercises.measured_rank,
        in_numpy,
    ],
    settings.SETTINGS,
)
