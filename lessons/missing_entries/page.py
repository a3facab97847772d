"""The lesson plan."""

import numpy as np
import streamlit as st

from core.models.completion import soft_impute
from core.models.one_gap import refilled
from core.models.ratings import MAX_RATINGS
from core.models.recommenders import RANK as TASTES
from core.tables.samples import sample_table
from lessons.shared import controls
from lessons.shared.figures import figure, flipbook
from lessons.shared.lesson import Lesson
from lessons.shared.notation import as_text, percent
from lessons.shared.pictures import choose_picture, chosen_picture
from lessons.shared.snippet import snippet
from lessons.shared.tables import choose_table, chosen_table
from lessons.shared.text import fold, say, show

from . import exercises, gaps, rating_roles, recommending, restoring
from .settings import (
    COUNTRY,
    DAMAGE,
    GUESS,
    HIDDEN,
    OWN_STARS,
    PENALTY,
    PICTURE,
    RANK,
    RATINGS,
    SETTINGS,
    SHRINKAGE,
    STARS,
    STEP,
    STROKES,
    STUDIED,
    TERMS,
    TESTED,
)


def erase() -> None:
    say("opening")
    restored = restoring.eraser(chosen_picture(PICTURE), DAMAGE.value, STROKES.value)
    figure("missing_entries/eraser", restored, strokes=STROKES)
    with controls.row():
        controls.buttons(DAMAGE)
        choose_picture(PICTURE)
        controls.button("clear", lambda: STROKES.set(""))
    say("completion")


def one_gap() -> None:
    say("one_gap")
    flipbook(gaps.one_gap(), GUESS, height=250)
    say("nuclear_norm")


def two_methods() -> None:
    say("two_methods")
    flipbook(restoring.steps(choose_picture(STUDIED)), STEP, height=280, play=True)
    say("coarse_to_fine", rank=restoring.ALS_RANK)
    fold("als")


def rank() -> None:
    say("rank")
    frames = restoring.ranks(chosen_picture(STUDIED), with_curves=True)
    flipbook(frames, RANK, height=220, below_height=170)
    say("overfitting")


def shrinkage() -> None:
    say("shrinkage")
    show("objective")
    flipbook(restoring.shrinkages(chosen_picture(STUDIED)), SHRINKAGE, height=260)
    say("not_constrained")


def fertility() -> None:
    table = sample_table("fertility")
    countries, years = table.values.shape
    share = percent(table.missing / table.values.size, 1)
    say("fertility", countries=countries, years=years, share=share)
    controls.buttons(HIDDEN)
    flipbook(gaps.tested(HIDDEN.value), TESTED, height=280)
    say("baselines")


def real_gaps() -> None:
    say("real_gaps")
    flipbook(gaps.real_gaps(), COUNTRY, height=260)
    say("wary")


def term_by_term() -> None:
    say("ratings")
    flipbook(recommending.term_by_term(), TERMS, height=250)
    say("tastes", rank=TASTES)


def recommenders() -> None:
    say("three_models")
    say("models")
    say("symbols")
    fold("not_an_svd")


def contest() -> None:
    say("contest")
    table = choose_table(RATINGS)
    options = rating_roles.choose_options(table)
    st.caption(as_text(recommending.account(table, options)))
    flipbook(recommending.scores(table, options), PENALTY, height=260)
    if not table.private:
        say("judging")
    say("flattering")
    fold("own_ratings", limit=MAX_RATINGS)


def newcomer() -> None:
    say("newcomer")
    table = chosen_table(RATINGS)
    stars = OWN_STARS if table.private else STARS
    options = rating_roles.get_options(table)
    predictions = recommending.newcomer(table, options, stars.value)
    figure("missing_entries/stars", predictions, given=stars)
    say("folding_in")


def remember() -> None:
    say("remember")


def in_numpy() -> None:
    shrunk = soft_impute(np.diag([5, 3, 0]), 1, centre=False).model.diagonal()
    snippet(zero_filled=refilled(0), settled=gaps.refilled_from_zero(200), shrunk=shrunk.round(9))


LESSON = Lesson(
    [
        erase,
        exercises.zeros,
        one_gap,
        two_methods,
        rank,
        shrinkage,
        fertility,
        real_gaps,
        term_by_term,
        recommenders,
        contest,
        newcomer,
        remember,
        exercises.whole_row,
        exercises.one_step,
        exercises.best_rank,
        in_numpy,
    ],
    SETTINGS,
    prepare=restoring.prepare_samples,
)
