"""The line between the browser and the lesson: settings both ways, and steps and parcels out."""

import contextlib
import json
from functools import cache

import segno
import streamlit as st

from core.errors import InputError
from core.words import LANGUAGES

from .browser import last_message, mount
from .links import query_string
from .packing import pack
from .server import classroom_address
from .text import label_group
from .visit import visit

FRAME = "frame"


@st.fragment(key=FRAME)
def bridge() -> None:
    now = visit()
    name, now.wanted_parcel = now.wanted_parcel, ""
    parcel = pack(now.parcels[name]() if name in now.parcels else None)
    state = _state() | {"parcel": name, "classroom": _invitation(), "words": label_group("toolbar")}
    mount(FRAME, parcel.wrapped(module="frame", state=state), _receive)


def report_click() -> None:
    """A click reruns its step alone, so the step itself tells the browser what has changed."""
    now = visit()
    if now.step in now.steps.clicked:
        # It goes on doing so, since a part that came and went would cost the browser a clean-up.
        mount(f"report-{now.step}", pack(None).wrapped(module="report", state=_state()))


def is_reconnecting() -> bool:
    """Whether the browser already shows this lesson, from a server that has since forgotten it."""
    return last_message(FRAME).get("lesson") == visit().slug


def _state() -> dict[str, object]:
    now = visit()
    now.last_report += 1
    return {
        "visit": now.token,
        "serial": now.last_report,
        "acknowledged": now.last_message,
        "lesson": now.slug,
        "language": now.language,
        "values": {name: setting.for_browser() for name, setting in now.settings.items()},
        "query": query_string(),
        "solved": sorted(now.solved),
        "behind": sorted(now.steps.behind),
        "incomplete": not now.steps.complete,
        "files": list(now.steps.files.values()),
    }


@cache
def _invitation() -> dict[str, str] | None:
    address = classroom_address()
    if not address:
        return None
    return {"address": address, "code": segno.make_qr(address).svg_data_uri(light="#fff")}


def _receive() -> None:
    now = visit()
    message = last_message(FRAME)
    # Streamlit drops what is left of an answer when a click overtakes it.
    lost = message.get("answered") != now.last_message
    now.last_message = int(message.get("serial", 0))
    if message.get("lesson") != now.slug:
        return
    now.wanted_parcel = str(message.get("parcel", ""))
    for name, value in message.get("values", {}).items():
        # A refused value is answered by the old one, which the figure then takes back.
        with contextlib.suppress(InputError, KeyError):
            now.settings[name].set(value if isinstance(value, str) else json.dumps(value))
    steps = now.steps
    steps.watched = set(message.get("watched", ()))
    if message.get("language") in LANGUAGES and message["language"] != now.language:
        now.language = message["language"]
        st.rerun()
    steps.sent = (steps.sent if lost else set()) | (steps.behind & steps.watched)
    if message.get("ready"):
        steps.sent |= steps.held_back
        steps.held_back, steps.complete = set(), True
    if steps.sent:
        # The frame goes last, so the browser knows from it that the whole answer has arrived.
        st.rerun([*(name for name in steps.order if name in steps.sent), FRAME])
