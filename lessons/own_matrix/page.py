"""The lesson plan."""

import streamlit as st

from core.applications.advice import suggest_method
from core.applications.decomposing import Decomposition
from core.tables.table import Table
from lessons.shared import controls
from lessons.shared.cache import Data
from lessons.shared.downloads import offer_files
from lessons.shared.figures import figure, still, three_curves
from lessons.shared.lesson import Lesson
from lessons.shared.navigation import page
from lessons.shared.notation import percent
from lessons.shared.snippet import snippet
from lessons.shared.tables import choose_table, chosen_table, own_source, sample_data
from lessons.shared.text import fold, label, say, show
from lessons.shared.visit import callback, widget_key

from . import downloads, exercises, figures
from .figures import Preparation
from .settings import CENTRE, GAPS, QUESTIONS, RANK, SETTINGS, STANDARDISE, TABLE

LESSON_FOR = {
    "robust": "robust_pca",
    "completion": "missing_entries",
    "parts": "topics",
    "svd": "pca",
}


def layers() -> None:
    say("opening")
    table = choose_table(TABLE, beside=_preparation_controls)
    figure("own_matrix/rebuild", figures.rebuild(table, _preparation()), rank=RANK)
    say("pattern")
    if not table.private and table.name == "fertility" and CENTRE.value:
        say("fertility")
    if table.value.is_sparse:
        say("sparse")
    else:
        say("preparing")


def reading() -> None:
    say("reading")
    still(figures.reading(chosen_table(TABLE)))


def method() -> None:
    evidence = figures.evidence(chosen_table(TABLE))
    shares = {name: percent(share, 2) for name, share in vars(evidence).items()}
    answers = evidence.answers
    say("questions")
    for question, column in zip(QUESTIONS, st.columns(len(QUESTIONS)), strict=True):
        with column:
            controls.buttons(question)
            reply = label(f"option.{question.name}.{'yes' if answers[question.name] else 'no'}")
            st.caption(label(f"evidence.{question.name}", reply=reply, **shares))
        if question.value != "data":
            answers[question.name] = question.value == "yes"
    suggestion = suggest_method(**answers)
    show(f"method.{suggestion}")
    st.page_link(page(LESSON_FOR[suggestion]), icon=":material/arrow_forward:")


def rank() -> None:
    found = _decomposition()
    say("rank")
    with controls.row():
        for rule, k in found.suggested_ranks().items():
            _offer_rank(rule, k, len(found.svd.s))
    three_curves(found.curves, rank=RANK, slider=True, height=240)
    say("judging")
    if not found.has_all_values:
        say("leading_terms", count=len(found.svd.s))


def take_away() -> None:
    table, found = chosen_table(TABLE), _decomposition()
    k = min(RANK.value, len(found.svd.s))
    say("take_away")
    still(figures.result(table, found, k))
    files = downloads.files(table.value, found, k)
    offer_files(files)
    if "approximation" not in files:
        say("factors_only")
    fold("rebuild")


def remember() -> None:
    say("remember")


def in_numpy() -> None:
    table, how, source = chosen_table(TABLE), _preparation(), own_source()
    if table.value.is_sparse or not _decomposition().has_all_values:
        say("sample_instead")
        table, how = sample_data(TABLE.default), Preparation()
    found = figures.decomposition(table, how)
    if table.private and source:
        options = "".join(f", {name}={value!r}" for name, value in source.options.items())
        say("save_it")
        load = f"reading.read_table(open({source.name!r}, 'rb').read(), {source.name!r}{options})"
    else:
        load = f"samples.sample_table({table.name!r})"
    k = min(RANK.value, len(found.svd.s))
    results = {"s": found.curves.decay[:k][:5], "energy": found.curves.energy[k]}
    flags = {"centre": how.centre, "standardise": how.standardise, "gaps": how.gaps}
    snippet(load=load, k=k, corner=found.approximation(k, slice(1))[0, 0], **flags, **results)


def _preparation() -> Preparation:
    return Preparation(CENTRE.value, STANDARDISE.value, GAPS.value)


def _decomposition() -> Decomposition:
    return figures.decomposition(chosen_table(TABLE), _preparation())


def _preparation_controls(table: Data[Table]) -> None:
    if not table.value.is_sparse:
        controls.switch(CENTRE)
        controls.switch(STANDARDISE)
    with controls.only_if(table.value.missing > 0, GAPS.name):
        controls.menu(GAPS, width=190)


def _offer_rank(rule: str, k: int | None, most: int) -> None:
    name, key = label(f"rule.{rule}"), widget_key(rule)
    if k is None or k > most:
        st.button(label("rule.beyond", name=name, k=most), key=key, disabled=True)
    elif k == 0:
        st.button(label("rule.none", name=name), key=key, disabled=True)
    else:
        use = callback(lambda: RANK.set(k))
        st.button(label("rule.rank", name=name, k=k), key=key, on_click=use)


LESSON = Lesson(
    [
        layers,
        reading,
        exercises.stray_column,
        method,
        rank,
        take_away,
        remember,
        exercises.original_units,
        exercises.error_budget,
        in_numpy,
    ],
    SETTINGS,
)
