"""The course as Streamlit pages."""

from functools import partial

import streamlit as st
from streamlit.navigation.page import StreamlitPage

from lessons.course import CORE_LESSONS, PARTS, SLUGS

from .browser import ASSETS
from .frame import show_lesson
from .map import lesson_after
from .text import label, labels
from .visit import visit

ICON = (ASSETS / "icon.svg").read_text(encoding="utf-8")


def navigation() -> StreamlitPage:
    words = labels(SLUGS[0], visit().language)
    parts = {words[f"part.{part}"]: [page(slug) for slug in slugs] for part, slugs in PARTS.items()}
    return st.navigation(parts, expanded=True)


def page(slug: str) -> StreamlitPage:
    star = " ★" if slug in CORE_LESSONS else ""
    title = labels(slug, visit().language)["title"] + star
    return st.Page(partial(_open, slug), title=title, url_path=slug, default=slug == SLUGS[0])


def _open(slug: str) -> None:
    show_lesson(slug)
    if following := lesson_after(slug):
        words = labels(following, visit().language)
        onward = label("frame.next", title=words["title"])
        with st.container(key="onward"):
            st.page_link(page(following), label=onward, icon=":material/arrow_forward:")
