"""The lesson plan."""

from functools import partial

from core import spectrum_curves
from core.models.robust_pca import robust_pca
from core.models.staging import FRAMES, HEIGHT, WIDTH, table_with_outlier
from lessons.shared import controls
from lessons.shared.figures import flipbook, poster_flipbook, still
from lessons.shared.lesson import Lesson
from lessons.shared.notation import percent
from lessons.shared.pictures import choose_picture
from lessons.shared.snippet import snippet
from lessons.shared.text import fold, say, show

from . import exercises, figures
from .own_clip import choose_clip
from .playing import play_own, play_staged
from .settings import (
    FRAME,
    LAMP,
    MULTIPLES,
    OUTLIER,
    OWN_FRAME,
    OWN_PENALTY,
    PENALTY,
    PICTURE,
    RANK,
    SCRATCHES,
    SETTINGS,
    STEP,
    WAITING,
)


def clip() -> None:
    say("opening")
    play_staged("balloon", FRAME, svd_rank=1)
    say("ghosts")


def outlier() -> None:
    say("outlier")
    flipbook(figures.outlier(), OUTLIER, height=220)
    say("squares")


def as_matrix() -> None:
    show("as_matrix", pixels=HEIGHT * WIDTH, frames=FRAMES)
    still(figures.matrices(), height=200)


def any_rank() -> None:
    say("any_rank", kept=percent(spectrum_curves(figures.clip_svd().s).energy[1], 2))
    flipbook(figures.truncations(), RANK, height=180, below_height=180)
    say("tail")


def admm() -> None:
    say("objective")
    show("pursuit")
    say("admm")
    flipbook(figures.admm(), STEP, height=190, play=True)
    fold("steps")
    fold("guarantee")


def penalty() -> None:
    say("penalty")
    flipbook(figures.penalties(), PENALTY, height=200)
    say("extremes")


def standing_still() -> None:
    say("standing_still")
    flipbook(figures.waits(), WAITING, height=200)
    say("majority")


def shadows() -> None:
    say("shadows")
    play_staged("shadows", LAMP, svd_rank=3, multiple=1)
    say("light")


def scratches() -> None:
    say("scratches")
    photo = choose_picture(PICTURE)
    draw = partial(figures.scratches, photo)
    poster_flipbook(draw, figures.SCRATCH_COUNTS, SCRATCHES, photo.digest, height=260)
    say("detail")


def own() -> None:
    say("own")
    if chosen := choose_clip():
        controls.buttons(OWN_PENALTY)
        play_own(chosen, MULTIPLES[OWN_PENALTY.value], OWN_FRAME)


def remember() -> None:
    say("remember")


def in_numpy() -> None:
    size = OUTLIER.value
    found = robust_pca(table_with_outlier(size)[0]).sparse.max()
    snippet(size=size, svd=figures.outlier_errors(size)[0], found=round(found, 4))


LESSON = Lesson(
    [
        clip,
        outlier,
        as_matrix,
        any_rank,
        admm,
        penalty,
        exercises.parked,
        standing_still,
        shadows,
        scratches,
        own,
        remember,
        exercises.shrink_entries,
        exercises.usual_penalty,
        exercises.clean_background,
        in_numpy,
    ],
    SETTINGS,
)
