"""The lesson plan."""

import numpy as np

from core import exact_svd, spectrum_curves
from core.algorithms.comparison import compare
from core.algorithms.golub_reinsch import golub_reinsch
from core.algorithms.recording import bidiagonal_form
from core.typed.matrices import parse_matrix
from lessons.shared import controls
from lessons.shared.figures import figure, flipbook, still, three_curves
from lessons.shared.lesson import Lesson
from lessons.shared.notation import number
from lessons.shared.pictures import choose_picture, chosen_picture
from lessons.shared.snippet import snippet
from lessons.shared.text import fold, say, show

from . import dense, exercises, pieces, settings, sparse
from .settings import EXAMPLES, KEPT, MATRIX, PICTURE, PLAN, SHIFTED, SPARSE, STEPS


def zeros() -> None:
    say("opening")
    figure("algorithms/moves", dense.whole_run(MATRIX.array), move=settings.MOVE)
    with controls.row():
        controls.presets("presets", {name: {MATRIX: text} for name, text in EXAMPLES.items()})
        controls.text_box(MATRIX, width=380)
    say("two_phases")


def reflections() -> None:
    say("reflections")
    controls.buttons(PLAN)
    run = dense.reflections(MATRIX.array, PLAN.value)
    figure("algorithms/moves", run, move=settings.REFLECTION)
    say("no_short_cut")
    fold("mirror")


def chase() -> None:
    say("chase")
    controls.switch(SHIFTED)
    figure("algorithms/moves", dense.chase(MATRIX.array, SHIFTED.value), move=settings.ROTATION)
    say("shift")
    fold("implicit")


def checked() -> None:
    A = np.array(parse_matrix(EXAMPLES["published"]), dtype=float)
    ours = golub_reinsch(A)
    check = compare(A, ours)
    say("checked")
    still(dense.published_table(ours.s, check.exact.decay))
    three_curves(spectrum_curves(ours.s), rank=3, height=200)
    say("library", gap=number(check.gap, 1))


def lanczos() -> None:
    run, (m, n) = sparse.trial(SPARSE.value), settings.SPARSE_SHAPES[SPARSE.value]
    say("lanczos")
    show("lanczos_rule")
    say("lanczos_lengths")
    controls.buttons(SPARSE)
    flipbook(sparse.convergence(SPARSE.value), STEPS, height=240, play=True)
    times = {name: number(1000 * seconds, 2) for name, seconds in run.seconds.items()}
    section = "lanczos_large" if run.by_lapack is None else "lanczos_small"
    say(section, nonzeros=run.nonzeros, megabytes=8 * m * n / 1e6, steps=STEPS.high, **times)
    fold("lanczos_care")


def stream() -> None:
    say("stream")
    with controls.row():
        picture = choose_picture(PICTURE)
        controls.buttons(KEPT)
    flipbook(pieces.stream(picture, KEPT.value), settings.ARRIVED, height=230, play=True)
    say("forgetting")
    fold("update")


def merging() -> None:
    say("merging")
    show("merge_rule")
    flipbook(pieces.merging(chosen_picture(PICTURE)), settings.BLOCK_TERMS, height=230)
    say("merged")


def preview() -> None:
    say("preview")
    flipbook(pieces.previews(), settings.BLOCK_SHARE, height=240)
    say("previewed")


def choosing() -> None:
    say("costs")


def remember() -> None:
    say("remember")


def in_numpy() -> None:
    A = MATRIX.array
    snippet(A=A, corner=abs(bidiagonal_form(A)[0, 0]), s=exact_svd(A).s.round(10))


def _prepare() -> None:
    sparse.prepare_trials()
    pieces.prepare_streams()


LESSON = Lesson(
    [
        zeros,
        exercises.whole_row,
        reflections,
        chase,
        checked,
        lanczos,
        stream,
        exercises.merge_error,
        merging,
        preview,
        choosing,
        remember,
        exercises.first_entry,
        exercises.two_blocks,
        exercises.enough_steps,
        in_numpy,
    ],
    settings.SETTINGS,
    prepare=_prepare,
)
