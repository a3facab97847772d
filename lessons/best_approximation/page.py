"""The lesson plan."""

from core import spectrum_curves
from core.theory.norms import NORMS, least_error
from core.theory.rivals import best_pair
from lessons.shared import controls
from lessons.shared.figures import figure, flipbook, three_curves
from lessons.shared.lesson import Lesson
from lessons.shared.pictures import choose_picture, chosen_picture
from lessons.shared.snippet import snippet
from lessons.shared.text import fold, say, show

from . import exercises, figures
from .settings import ON, PAIR, PICTURE, RANK, RIVAL, RIVAL_RANK, SEED, SETTINGS, SUBJECT, TARGET


def layers() -> None:
    say("opening_picture" if SUBJECT.value == "picture" else "opening")
    figure("best_approximation/switches", figures.switches(_subject()), on=ON)
    _choose_subject()
    say("largest_first")


def truncation() -> None:
    subject = _subject()
    show("truncated")
    _choose_subject()
    flipbook(figures.truncations(subject), RANK, height=130)
    three_curves(spectrum_curves(figures.stack(subject).svd.s), rank=RANK, height=190)
    say("flags")


def by_hand() -> None:
    say("by_hand")
    figure("best_approximation/rival", figures.rival(TARGET, "frobenius"), pair=PAIR)
    best = "; ".join(" ".join(f"{entry:.4f}" for entry in row) for row in best_pair(TARGET))
    controls.presets("pairs", {"start": {PAIR: PAIR.default}, "svd": {PAIR: best}})
    say("a_draw")


def norms() -> None:
    say("three_norms")
    show("norm_formulas")
    flipbook(figures.norms(_subject()), RANK, height=250)
    _choose_subject()
    say("norms_of_the_error")


def crowd() -> None:
    say("crowd")
    flipbook(figures.crowd(SEED.value), RIVAL_RANK, height=300)
    controls.new_draw(SEED)
    say("floor")


def theorem() -> None:
    show("theorem")
    flipbook(figures.floors(SEED.value, RIVAL_RANK.value), RIVAL, height=250, play=True)
    say("value_by_value")
    fold("proof_spectral")
    fold("proof_all")
    fold("ties")


def other_measures() -> None:
    say("largest_entry")
    flipbook(figures.upset(SEED.value), RIVAL_RANK, height=260)
    say("weights")


def remember() -> None:
    say("remember")


def in_numpy() -> None:
    k = RIVAL_RANK.value
    s = figures.contest(SEED.value, k).s
    say("numpy")
    snippet(seed=SEED.value, k=k, **{norm: least_error(s, k, norm) for norm in NORMS})


def _subject() -> figures.Subject:
    return chosen_picture(PICTURE) if SUBJECT.value == "picture" else SUBJECT.value


def _choose_subject() -> None:
    with controls.row():
        controls.buttons(SUBJECT)
        choose_picture(PICTURE, in_use=SUBJECT.value == "picture")


LESSON = Lesson(
    [
        layers,
        truncation,
        by_hand,
        norms,
        exercises.other_norms,
        crowd,
        theorem,
        exercises.find_the_gap,
        other_measures,
        exercises.beat_it,
        remember,
        exercises.frobenius_error,
        exercises.rank_needed,
        in_numpy,
    ],
    SETTINGS,
)
