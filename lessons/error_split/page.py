"""The lesson plan."""

import numpy as np

from core import error_split, exact_svd, spectrum_curves
from core.exact import five_by_five, splitting
from lessons.shared import controls
from lessons.shared.figures import figure, flipbook, three_curves
from lessons.shared.lesson import Lesson
from lessons.shared.pictures import choose_picture, chosen_picture
from lessons.shared.snippet import snippet
from lessons.shared.text import fold, say, show

from . import exercises, figures, picture, proof
from .settings import (
    COLUMN,
    EXAMPLES,
    GUESS,
    KEPT,
    OVERSAMPLE,
    PICTURE,
    POWER,
    RANK,
    SEED,
    SETTINGS,
    STAGE,
    TILT,
)

TINY = 1e-9


def triangle() -> None:
    say("opening")
    figure("error_split/triangle", figures.plane(), C=GUESS, chosen=COLUMN)
    controls.buttons(COLUMN)
    say("legs")
    show("pythagoras")


def whole() -> None:
    say("whole", A=splitting.A, Q=splitting.Q.astype(float))
    show("identity")
    figure("error_split/whole", figures.plane(), C=GUESS)
    with controls.row():
        controls.text_box(GUESS)
        controls.presets("presets", {name: {GUESS: C} for name, C in EXAMPLES.items()})
    say("rounding")


def why() -> None:
    say("why")
    figure("working/sheets", proof.sheets(GUESS.value), stage=STAGE)


def best_inside() -> None:
    run = figures.example(five_by_five.RANK)
    say("best_inside")
    show("least")
    flipbook(figures.truncating(), KEPT, height=230)
    say("again", outside=run.outside, inside=run.inside, total=run.total, best=run.least)


def curves() -> None:
    run = figures.example(five_by_five.RANK)
    three_curves(spectrum_curves(exact_svd(run.A).s), run.curves(), rank=KEPT, height=260)
    show("floor")
    shortcut, residual = splitting.shortcut_and_residual(np.diag([1, TINY]), 1)
    fold("shortcut", tiny=TINY, shortcut=shortcut, residual=residual)


def best_overall() -> None:
    say("tilt")
    flipbook(figures.tilting(), TILT, height=270)
    say("tilt_result")


def on_a_picture() -> None:
    say("picture")
    with controls.row():
        photo = choose_picture(PICTURE)
        _sketch_controls()
    flipbook(picture.parts(photo, *_sketch()), RANK, height=210, below_height=180)
    say("picture_result")


def shifts() -> None:
    say("shifts")
    with controls.row():
        _sketch_controls()
    flipbook(picture.shifts(chosen_picture(PICTURE), *_sketch()), RANK, height=270)
    say("shifts_result")


def spectral() -> None:
    say("spectral")
    flipbook(figures.two_norms(), KEPT, height=250)
    split = figures.spectral(five_by_five.RANK)
    outside = figures.example(five_by_five.RANK).outside
    say("spectral_result", outside=outside, inside=split.inside, total=split.total)


def remember() -> None:
    say("remember")


def in_numpy() -> None:
    A, Q, C = splitting.A.astype(float), splitting.Q.astype(float), GUESS.array
    snippet(A=A, Q=Q, C=C, **vars(error_split(A, Q, C)))


def _sketch_controls() -> None:
    controls.buttons(OVERSAMPLE)
    controls.buttons(POWER)
    controls.new_draw(SEED)


def _sketch() -> tuple[int, int, int]:
    return int(OVERSAMPLE.value), int(POWER.value), SEED.value


LESSON = Lesson(
    [
        triangle,
        whole,
        exercises.cancel_it,
        why,
        best_inside,
        curves,
        best_overall,
        on_a_picture,
        exercises.more_samples,
        shifts,
        spectral,
        remember,
        exercises.two_legs,
        exercises.least_error,
        exercises.reach_the_floor,
        in_numpy,
    ],
    SETTINGS,
)
