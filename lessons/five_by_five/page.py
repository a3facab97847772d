"""The lesson plan."""

import numpy as np

from core import spectrum_curves
from core.exact import five_by_five
from core.exact.randomized import WorkedRun
from lessons.shared import controls
from lessons.shared.figures import figure, flipbook, three_curves
from lessons.shared.lesson import Lesson
from lessons.shared.notation import latex, number, percent
from lessons.shared.snippet import snippet
from lessons.shared.text import fold, say, show
from lessons.shared.working import tex, tex_equals

from . import exercises, figures
from .settings import (
    EXAMPLES,
    LEAN,
    MATRIX,
    NUDGE,
    OMEGA,
    OWN_POWER,
    OWN_STAGE,
    POWER,
    RANK,
    SEED,
    SETTINGS,
    STAGE,
    as_rows,
)


def walk() -> None:
    say("opening")
    figure("working/sheets", figures.walk(), stage=STAGE)
    say("recipe")
    fold("why_sample")


def errors() -> None:
    run = figures.example()
    figure("working/sheets", figures.errors())
    values = {"outside": run.outside, "inside": run.inside, "total": run.total}
    say("two_losses", best=figures.BEST, **values)
    fold("missed_direction", outside=run.outside)


def curves() -> None:
    run = figures.example()
    say("curves")
    _three_curves(run)
    show(
        "not_one_percent",
        first=tex(run.small.s[0]),
        decimal=float(run.small.s[0]),
        excess=percent(run.excess(), 2),
    )


def lean() -> None:
    say("lean")
    flipbook(figures.leaning(), LEAN, height=215, below_height=150, play=True)
    _exact_errors(0)
    say("jump", jump=five_by_five.jump(), ceiling=figures.example(LEAN.high).total)
    fold("any_lean")


def power() -> None:
    say("power")
    flipbook(figures.powering(LEAN.value), POWER, height=240)
    _exact_errors(POWER.value)
    say("power_result")


def repeated() -> None:
    say("repeated")
    flipbook(figures.repeated_sample(), NUDGE)
    say("repeated_result")


def own() -> None:
    say("own")
    with controls.row():
        controls.presets(
            "presets", {name: {MATRIX: A, OMEGA: omega} for name, (A, omega) in EXAMPLES.items()}
        )
        controls.stepper(RANK)
        controls.stepper(OWN_POWER, width=170)
    with controls.row():
        controls.text_box(MATRIX, width=415)
        controls.text_box(OMEGA, width=335)
        controls.button("gaussian", _draw_gaussian)
    chosen = MATRIX.value, OMEGA.value, RANK.value, OWN_POWER.value
    figure("working/sheets", figures.own_walk(*chosen), stage=OWN_STAGE)
    run = figures.own_run(*chosen)
    if len(OMEGA.value) != len(run.omega):
        show("fitted_omega", n=len(run.omega))
    if RANK.value != run.rank:
        show("fitted_rank", k=run.rank)


def own_curves() -> None:
    run = figures.own_run(MATRIX.value, OMEGA.value, RANK.value, OWN_POWER.value)
    show("own_errors", total=tex_equals(run.total), best=tex_equals(run.least))
    _three_curves(run)
    say(
        "gaussian",
        draws=figures.GAUSSIAN_DRAWS,
        mean=number(figures.gaussian_mean(), 2),
        best=float(figures.BEST),
    )


def remember() -> None:
    say("remember")


def in_numpy() -> None:
    run = figures.example(LEAN.value, POWER.value)
    errors = {name: float(getattr(run, name)) for name in ("outside", "inside", "total")}
    snippet(t=LEAN.value, q=POWER.value, s=run.small.s.astype(float), **errors)
    say("in_practice")


def _exact_errors(q: int) -> None:
    run = figures.example(LEAN.value, q)
    errors = {
        "outside": tex(run.outside),
        "inside": tex(run.inside),
        "total": tex_equals(run.total, run.outside, run.inside),
    }
    show(
        "exactly", setting=f"t = {latex(LEAN.value, 12)}" + (rf",\ q = {q}" if q else ""), **errors
    )


def _three_curves(run: WorkedRun) -> None:
    exact = spectrum_curves(np.pad(run.svd.s.astype(float), (0, min(run.A.shape) - run.svd.rank)))
    three_curves(exact, run.curves() if run.k else None, rank=run.rank, height=260)


def _draw_gaussian() -> None:
    SEED.set((SEED.peek() + 1) % (SEED.high + 1))
    n, samples = len(MATRIX.peek()[0]), len(OMEGA.peek()[0])
    OMEGA.set(as_rows(five_by_five.rounded_gaussian(n, samples, SEED.peek())))


LESSON = Lesson(
    [
        walk,
        exercises.is_it_final,
        errors,
        curves,
        lean,
        power,
        repeated,
        own,
        own_curves,
        remember,
        exercises.one_sample,
        exercises.total_error,
        exercises.find_the_jump,
        in_numpy,
    ],
    SETTINGS,
)
