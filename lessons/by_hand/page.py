"""The lesson plan."""

import numpy as np

from core import geometry, spectrum_curves
from core.exact import by_hand
from core.typed.matrices import parse_matrix
from lessons.shared import controls
from lessons.shared.figures import figure, flipbook, three_curves
from lessons.shared.lesson import Lesson
from lessons.shared.snippet import snippet
from lessons.shared.text import fold, say, show
from lessons.shared.working import tex

from . import blocks, exercises, figures
from .settings import (
    EXAMPLES,
    FORM,
    MATRIX,
    RANK,
    REVERSED,
    SETTINGS,
    SHAPES,
    SIZES,
    STAGE,
    TURN,
    VALUES,
)

LAUCHLI_EPSILON = 1e-9


def walk() -> None:
    say("opening")
    _examples()
    figure("working/sheets", figures.walk(MATRIX.value), stage=STAGE)
    say("recipe")
    through_gram, directly = by_hand.smallest_value_two_ways(LAUCHLI_EPSILON)
    fold("not_on_a_computer", epsilon=LAUCHLI_EPSILON, gram=through_gram, direct=directly)


def why() -> None:
    say("why")
    show("key_line")
    figure("working/sheets", figures.perpendicular_images(MATRIX.value))
    say("theorem")
    fold("proof")


def subspaces() -> None:
    say("subspaces")
    _examples()
    figure("working/sheets", figures.subspaces(MATRIX.value))


def forms() -> None:
    say("forms")
    with controls.row():
        for size in SIZES:
            controls.stepper(size, width=135)
        controls.presets(
            "shapes", {name: dict(zip(SIZES, sizes, strict=True)) for name, sizes in SHAPES.items()}
        )
    m, n, rank, kept = (size.value for size in SIZES)
    r, k = min(rank, m, n), min(kept, rank, m, n)
    flipbook(blocks.frames(m, n, r, k), FORM, height=250)
    if (r, k) != (rank, kept):
        show("fitted", r=r, k=k)
    say("memory")


def curves() -> None:
    values = figures.decomposed(MATRIX.value).Sigma.diagonal()
    show("curves", values=r",\ ".join(map(tex, values)))
    three_curves(spectrum_curves(values.astype(float)), rank=RANK)
    _examples()
    say("energy")


def signs() -> None:
    say("signs")
    exercises.sign_switches(REVERSED)
    say("signs_result")


def unique() -> None:
    say("unique")
    controls.buttons(VALUES)
    flipbook(figures.turning(VALUES.value), TURN)
    say("unique_result")


def eigen() -> None:
    svd = figures.decomposed(parse_matrix(EXAMPLES["square"]))
    first, second = (value.real for value in geometry.eigenvalues(svd.A.astype(float)))
    say("eigen", A=svd.A, first=first, second=second, values=r",\ ".join(map(tex, svd.compact.s)))


def remember() -> None:
    say("remember")


def libraries() -> None:
    say("libraries")


def in_numpy() -> None:
    svd = figures.decomposed(MATRIX.value)
    snippet(
        A=MATRIX.array,
        eigenvalues=np.array(svd.eigenvalues, dtype=float),
        s=svd.Sigma.diagonal().astype(float),
        full=svd.U.shape,
        thin=(len(svd.A), min(svd.A.shape)),
    )


def _examples() -> None:
    with controls.row():
        controls.text_box(MATRIX)
        controls.presets("presets", {name: {MATRIX: text} for name, text in EXAMPLES.items()})


LESSON = Lesson(
    [
        walk,
        exercises.the_other_product,
        why,
        subspaces,
        forms,
        curves,
        signs,
        unique,
        eigen,
        remember,
        exercises.largest_value,
        exercises.null_space,
        exercises.another_svd,
        libraries,
        in_numpy,
    ],
    SETTINGS,
)
