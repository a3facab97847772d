"""What the server remembers of one visitor, and which steps a change leaves behind."""

import secrets
import threading
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

_running = threading.local()


@dataclass
class Steps:
    """The state of the open lesson's steps, by name."""

    order: list[str] = field(default_factory=list)
    readers: defaultdict[str, set[str]] = field(default_factory=lambda: defaultdict(set))
    held_back: set[str] = field(default_factory=set)  # until the browser has drawn the first
    behind: set[str] = field(default_factory=set)  # drawn before a change that concerns them
    watched: set[str] = field(default_factory=set)  # on the screen or near it
    sent: set[str] = field(default_factory=set)  # in answer to the browser's last message
    files: dict[str, dict[str, str]] = field(default_factory=dict)  # downloads made, by button
    clicked: set[str] = field(default_factory=set)
    complete: bool = False  # the browser has asked for whatever the whole run left out


@dataclass
class Visit:
    language: str
    token: str = field(default_factory=secrets.token_hex)
    slug: str = ""
    steps: Steps = field(default_factory=Steps)
    step: str = ""  # the one being drawn
    settings: dict[str, Any] = field(default_factory=dict)  # the open lesson's, by name
    values: dict[tuple[str, str], Any] = field(default_factory=dict)  # by lesson and name
    parcels: dict[str, Callable[[], object]] = field(default_factory=dict)
    wanted_parcel: str = ""
    last_message: int = 0
    last_report: int = 0
    solved: set[str] = field(default_factory=set)
    link_was_mangled: bool = False


def visit() -> Visit:
    # Every label asks, and the session state is slow to read.
    context = get_script_run_ctx()
    if not hasattr(_running, "visit") or _running.context is not context:
        _running.context, _running.visit = context, _stored_visit()
    current: Visit = _running.visit
    return current


def _stored_visit() -> Visit:
    if "visit" not in st.session_state:
        chinese = st.query_params.get("lang", st.context.locale or "").lower().startswith("zh")
        st.session_state.visit = Visit("zh" if chinese else "en")
    stored: Visit = st.session_state.visit
    return stored


def widget_key(name: str) -> str:
    """A key of this step's own. Widgets hold their options' text, so each language has one."""
    now = visit()
    return f"{now.slug}-{now.step}-{name}-{now.language}"


def callback(action: Callable[..., object]) -> Callable[..., None]:
    """A widget's callback. Its step is redrawn at once, and others when they can be seen."""
    step = visit().step

    def call(*arguments: Any) -> None:
        now = visit()
        now.step = step
        now.steps.clicked.add(step)
        now.steps.behind.add(step)
        now.steps.watched.add(step)
        action(*arguments)

    return call
