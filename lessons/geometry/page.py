"""The lesson plan."""

import math

from core import exact_svd, geometry, spectrum_curves
from lessons.shared import controls
from lessons.shared.figures import figure
from lessons.shared.lesson import Lesson
from lessons.shared.notation import latex, percent
from lessons.shared.snippet import snippet
from lessons.shared.text import fold, say, show

from . import exercises, figures
from .settings import DROPPED, EIGENVECTORS, EXAMPLES, MATRIX, SETTINGS, SOLID, SOLIDS, STAGE, TURN


def circle() -> None:
    say("opening")
    figure("geometry/circle", figures.circle(MATRIX.array), matrix=MATRIX)
    _examples()
    controls.text_box(MATRIX)
    say("ellipse")


def game() -> None:
    say("game")
    figure("geometry/game", figures.game(MATRIX.array), turn=TURN)
    _examples()
    say("game_result")
    show("definition")
    fold("why_perpendicular")


def stages() -> None:
    say("stages")
    show("factors")
    figure("geometry/stages", figures.stages(MATRIX.array), stage=STAGE)
    _examples()
    say("flips")


def eigenvectors() -> None:
    A = MATRIX.array
    say("eigenvectors")
    with controls.row():
        controls.switch(EIGENVECTORS)
        _examples()
    figure("geometry/circle", figures.circle(A), matrix=MATRIX, eigenvectors=EIGENVECTORS)
    first, second = geometry.plane_svd(A).s
    eigenvalues = r",\ ".join(map(_complex, geometry.eigenvalues(A)))
    show("eigenvalues", eigenvalues=eigenvalues, first=first, second=second)
    say("symmetric")


def rank_one() -> None:
    A = MATRIX.array
    svd = geometry.plane_svd(A)
    say("layers")
    controls.switch(DROPPED)
    figure("geometry/circle", figures.circle(A), matrix=MATRIX, dropped=DROPPED)
    curves = spectrum_curves(svd.s)
    if curves.is_zero:
        say("rank_zero")
    else:
        say("rank_one", best=latex(svd.reconstruct(1), 3), kept=percent(curves.energy[1]))


def space() -> None:
    say("space")
    with controls.row():
        controls.presets("solids", {name: {SOLID: text} for name, text in SOLIDS.items()})
        controls.text_box(SOLID, width=320)
    figure("geometry/ellipsoid", figures.ellipsoid(SOLID.value))
    say("any_shape")


def remember() -> None:
    say("remember")


def in_numpy() -> None:
    curves = spectrum_curves(exact_svd(MATRIX.array).s)
    snippet(A=MATRIX.array, s=curves.decay, energy=math.nan if curves.is_zero else curves.energy[1])
    say("signs")


def _examples() -> None:
    controls.presets("presets", {name: {MATRIX: text} for name, text in EXAMPLES.items()})


def _complex(value: complex) -> str:
    imaginary = rf"{'+' if value.imag > 0 else ''}{latex(value.imag)}\,i" if value.imag else ""
    return latex(value.real) + imaginary


LESSON = Lesson(
    [
        circle,
        game,
        stages,
        exercises.after_a_turn,
        eigenvectors,
        rank_one,
        space,
        remember,
        exercises.largest_stretch,
        exercises.energy_kept,
        exercises.flatten_it,
        in_numpy,
    ],
    SETTINGS,
)
