"""The page around a lesson: its heading and its steps."""

from collections.abc import Callable

import streamlit as st

from core.errors import InputError

from .bridge import bridge, is_reconnecting, report_click
from .echoes import assignments
from .exercises import Exercise
from .lesson import load
from .links import follow_link
from .style import style_sheet
from .text import complain, label
from .visit import Steps, visit


def show_lesson(slug: str) -> None:
    lesson, now = load(slug), visit()
    arriving, now.slug = now.slug != slug, slug
    now.settings = {setting.name: setting for setting in lesson.settings}
    names = [step.__name__ for step in lesson.steps]
    now.steps = Steps(names, watched=set() if arriving else now.steps.watched)
    if arriving:
        now.parcels.clear()
        query = st.query_params.to_dict()
        now.link_was_mangled = bool(query) and not follow_link(query)

    st.set_page_config(page_title=f"{label('title')} · SVD Lab")
    st.html(style_sheet())
    with st.container(key="bridge"):
        bridge()
    # Typesetting many steps keeps the browser busy, so the first goes ahead alone.
    if arriving and "step" not in st.query_params and not is_reconnecting():
        now.steps.held_back = set(names[1:])
    for step in lesson.steps:
        kind = "exercise" if isinstance(step, Exercise) else "section"
        with st.container(key=f"step-{kind}-{slug}-{step.__name__}"):
            st.fragment(_show_step, key=step.__name__)(step)


def _show_step(step: Callable[[], None]) -> None:
    now = visit()
    now.step = step.__name__
    if now.step in now.steps.held_back:
        return
    now.steps.behind.discard(now.step)
    if now.step == now.steps.order[0]:
        st.title(label("question"), anchor=False)
        if now.link_was_mangled:
            st.warning(label("frame.mangled_link"))
    elif not isinstance(step, Exercise):
        st.header(label(f"step.{now.step}"), anchor=False)
    # The container keeps the two hidden parts below in place, however long the step becomes.
    with st.container():
        try:
            step()
        except InputError as error:
            complain(error)
    assignments().draw_stamp()
    report_click()
