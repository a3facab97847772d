"""The lesson plan."""

from functools import partial

from core.theory import rank_rules
from lessons.shared import controls
from lessons.shared.figures import flipbook, poster_flipbook, still
from lessons.shared.lesson import Lesson
from lessons.shared.pictures import choose_picture
from lessons.shared.snippet import snippet
from lessons.shared.text import fold, say, show

from . import exercises, experiment, uses
from .experiment import OFFSET_SIZE, RANKS_VALIDATED, SHAPE
from .settings import (
    CUTOFF,
    DIGIT_RANK,
    GRAIN,
    NOISE,
    OFFSET,
    PICTURE,
    PICTURE_RANK,
    RANK,
    RISING_NOISE,
    SETTINGS,
    SHARE,
    SIGNAL_RANK,
    SQUARES_SHARE,
    TONES,
    TRUE_RANK,
)

OMEGA = rank_rules.unknown_noise_factor(min(SHAPE) / max(SHAPE))


def two_errors() -> None:
    say("opening")
    flipbook(experiment.two_errors(TRUE_RANK.value, NOISE.value), RANK, height=290)
    with controls.row():
        _experiment_controls()
    say("overfitting", m=SHAPE[0], n=SHAPE[1])


def rules() -> None:
    say("rules")
    with controls.row():
        _experiment_controls()
        controls.buttons(CUTOFF)
    frames = experiment.rules(TRUE_RANK.value, NOISE.value, int(CUTOFF.value))
    flipbook(frames, SHARE, height=260)
    say("rules_compared")


def squares() -> None:
    say("squares", rank=TRUE_RANK.default, noise=NOISE.default)
    flipbook(experiment.squares(TRUE_RANK.default, NOISE.default), SQUARES_SHARE, height=250)


def noise_edge() -> None:
    say("edge")
    flipbook(experiment.rising_noise(TRUE_RANK.default), RISING_NOISE, height=290, play=True)
    say("above_the_edge", omega=OMEGA)
    fold("gavish_donoho")


def validation() -> None:
    say("validation", most=RANKS_VALIDATED)
    with controls.row():
        _experiment_controls()
        controls.switch(OFFSET)
    offset = OFFSET_SIZE if OFFSET.value else 0
    still(experiment.hidden_entries(TRUE_RANK.value, NOISE.value, offset), height=270)
    say("zeros")
    fold("fitting")


def picture() -> None:
    say("picture")
    with controls.row():
        chosen = choose_picture(PICTURE)
        controls.buttons(GRAIN)
    noise = int(GRAIN.value)
    poster_flipbook(
        partial(uses.denoised_picture, chosen, noise),
        uses.picture_ranks(chosen, noise),
        PICTURE_RANK,
        f"{chosen.digest}-{noise}",
        height=220,
        below_height=160,
    )
    say("picture_result")


def signal() -> None:
    say("signal")
    show("hankel")
    controls.buttons(TONES)
    flipbook(uses.denoised_signal(int(TONES.value)), SIGNAL_RANK, height=190, below_height=140)
    say("signal_result")
    fold("two_a_tone")


def task() -> None:
    say("task", known=uses.DIGITS_KNOWN)
    flipbook(uses.digits(), DIGIT_RANK, height=270)
    say("task_result")


def remember() -> None:
    say("remember")


def in_numpy() -> None:
    result = experiment.run(TRUE_RANK.value, NOISE.value)
    k = rank_rules.by_gavish_donoho(result.svd.s, SHAPE)
    snippet(
        rank=TRUE_RANK.value,
        noise=NOISE.value,
        omega=OMEGA,
        share=SHARE.value / 100,
        by_energy=rank_rules.by_energy(result.svd.s, SHARE.value / 100),
        k=k,
        to_data=result.to_data[k],
        to_truth=result.to_truth[k],
    )


def _experiment_controls() -> None:
    controls.stepper(TRUE_RANK)
    controls.stepper(NOISE, 0.5)


LESSON = Lesson(
    [
        two_errors,
        rules,
        squares,
        noise_edge,
        exercises.plus_fifty,
        validation,
        picture,
        signal,
        task,
        remember,
        exercises.energy_rank,
        exercises.threshold,
        exercises.budget,
        exercises.read_the_rank,
        in_numpy,
    ],
    SETTINGS,
    prepare=experiment.prepare_validation,
)
