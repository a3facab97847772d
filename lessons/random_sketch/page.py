"""The lesson plan."""

import secrets
from functools import partial
from typing import cast

import streamlit as st

from core.theory.bounds import Quantity
from core.theory.race import ROUNDS
from lessons.shared import controls
from lessons.shared.figures import flipbook, poster_flipbook, still
from lessons.shared.lesson import Lesson
from lessons.shared.pictures import choose_picture, chosen_picture
from lessons.shared.settings import Choice
from lessons.shared.snippet import snippet
from lessons.shared.text import fold, say, show

from . import exercises, many_draws, one_draw, racing, trials
from .settings import (
    BATCH,
    BOUND_OVERSAMPLE,
    BOUND_RANK,
    BOUND_SOURCE,
    BOUND_STEPS,
    OVERSAMPLE,
    PICTURE,
    POWER_STEPS,
    PROBES,
    QUANTITY,
    RACE,
    RANK,
    SAMPLES,
    SEED,
    SETTINGS,
    SOURCE,
    SWEEP_SOURCE,
    SWEEP_STEPS,
)
from .trials import DRAWS, Source


def luck() -> None:
    say("opening", draws=DRAWS)
    with controls.row():
        _choose(SOURCE)
        controls.stepper(RANK)
        controls.button("new_batch", lambda: BATCH.set((BATCH.peek() + 1) % (BATCH.high + 1)))
        _offer_picture(SOURCE)
    source = _source(SOURCE)
    name = f"{source if isinstance(source, str) else source.digest}-{RANK.value}-{BATCH.value}"
    draw = partial(many_draws.luck_at, source, RANK.value, BATCH.value)
    poster_flipbook(draw, trials.OVERSAMPLES, OVERSAMPLE, name, height=260)
    say("spectra", side=trials.PICTURE_SIDE)


def seeds() -> None:
    say("one_draw")
    with controls.row():
        controls.stepper(POWER_STEPS)
        controls.stepper(SEED)
        controls.new_draw(SEED)
    frames = one_draw.curves(_source(SOURCE), RANK.value, POWER_STEPS.value, SEED.value)
    flipbook(frames, OVERSAMPLE, height=240)
    say("seeds")


def sweeps() -> None:
    say("sweeps", k=many_draws.SWEEP_RANK, draws=many_draws.SWEEP_DRAWS)
    with st.container():
        _choose(SWEEP_SOURCE)
        _offer_picture(SWEEP_SOURCE)
    flipbook(many_draws.sweeps(_source(SWEEP_SOURCE)), SWEEP_STEPS, height=280)
    say("one_percent", floor=many_draws.LEAST_EXCESS)


def bounds() -> None:
    say("bounds")
    _choose(BOUND_SOURCE)
    controls.buttons(QUANTITY)
    with controls.row():
        for setting in (BOUND_RANK, BOUND_OVERSAMPLE, BOUND_STEPS):
            controls.stepper(setting)
        _offer_picture(BOUND_SOURCE)
    show(f"bound.{QUANTITY.value}")
    k, p, q = BOUND_RANK.value, BOUND_OVERSAMPLE.value, BOUND_STEPS.value
    quantity = cast(Quantity, QUANTITY.value)
    still(many_draws.against_bound(_source(BOUND_SOURCE), quantity, k, p, q), height=240)
    say("conditions")
    fold("where_from")


def check() -> None:
    say("check")
    show("certificate")
    draw = RANK.value, OVERSAMPLE.value, POWER_STEPS.value, SEED.value
    flipbook(one_draw.probes(_source(SOURCE), *draw), PROBES, height=220)
    controls.new_draw(SEED)
    say("cautious")
    fold("why_probes")


def full_rank() -> None:
    say("full_rank", draws=DRAWS)
    flipbook(many_draws.ranks_of_samples(), SAMPLES, height=240)
    say("probability_one")


def cost() -> None:
    show("cost")
    say("passes")


def race() -> None:
    say("race", p=racing.OVERSAMPLE, q=racing.POWER_STEPS, rounds=ROUNDS)
    with controls.row():
        controls.button("race", lambda: RACE.set(1 + secrets.randbelow(RACE.high)))
        results = racing.results(RACE.value)
    still(results, height=280)
    say("race_result")
    # The browser fetches a bar's script on first meeting one, which is slow once a race is on.
    with controls.only_if(False, "bar"):
        st.progress(0)


def remember() -> None:
    say("remember")


def in_numpy() -> None:
    k, p, batch = RANK.value, OVERSAMPLE.value, BATCH.value
    ratios = trials.error_ratios("slow", k, sorted({0, p}), batch)[-1]
    say("numpy")
    snippet(k=k, p=p, seed=batch, draws=DRAWS, mean=ratios.mean(), worst=ratios.max())


def _source(setting: Choice) -> Source:
    return chosen_picture(PICTURE) if setting.value == "picture" else cast(Source, setting.value)


def _choose(setting: Choice) -> None:
    controls.presets("matrix", {name: {setting: name} for name in setting.options})


def _offer_picture(setting: Choice) -> None:
    """It comes after the other controls, which then stay where they are when it appears."""
    with controls.only_if(setting.value == "picture", PICTURE.name):
        choose_picture(PICTURE)


LESSON = Lesson(
    [
        luck,
        seeds,
        sweeps,
        exercises.one_bad_draw,
        bounds,
        check,
        full_rank,
        exercises.ten_times_the_rank,
        cost,
        race,
        remember,
        exercises.bound_the_mean,
        exercises.count_passes,
        exercises.enough_samples,
        in_numpy,
    ],
    SETTINGS,
    prepare=trials.prepare_bounds,
)
