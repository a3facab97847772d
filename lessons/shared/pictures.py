"""The picture that a lesson works on: a sample, or the visitor's own, which all lessons share."""

import threading
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache
from typing import Any
from urllib.parse import urlsplit

import streamlit as st

from core.checks import Array
from core.errors import InputError
from core.pictures.gallery import SAMPLES, sample_file
from core.pictures.pixels import MAX_MEGABYTES, MAX_MEGAPIXELS
from core.pictures.reading import Picture, open_picture, shrunk_grey
from core.words import message

from .cache import Data, cached, sample, upload
from .settings import Setting
from .text import complain, label
from .uploads import OWN, kept, picker, take_file
from .visit import callback, visit, widget_key

# Decoding a large PNG takes hundreds of megabytes for a moment, so uploads take turns.
_decoding = threading.Semaphore(2)


@dataclass
class Inbox:
    """One visitor's picture. Each file that arrives, good or bad, gets a fresh upload box."""

    picture: Data[Picture] | None = None
    accepted: int = 0
    received: int = 0
    refusal: InputError | None = field(default=None, repr=False)

    @property
    def option(self) -> str:
        return f"{OWN}{self.accepted}"


@dataclass(frozen=True, eq=False)
class PictureSetting(Setting[str]):
    """A sample's name, or ``OWN`` and a number, so that each new upload is a change."""

    def parse(self, text: str) -> str:
        if text not in SAMPLES and not (text.startswith(OWN) and _inbox().picture):
            raise InputError("typed.setting")
        return text

    def format(self, value: str) -> str:
        return value if value in SAMPLES else self.default


def picture_setting(name: str, default_sample: str) -> Setting[str]:
    """``default_sample`` is one of ``core.pictures.gallery.SAMPLES``."""
    return PictureSetting(name, default_sample)


def choose_picture(setting: Setting[str], *, in_use: bool = True) -> Data[Picture]:
    """Draw the picker, which fits in a row of controls, and return its picture."""
    inbox = _inbox()
    titles = {inbox.option: inbox.picture.name} if inbox.picture else {}
    titles |= {name: _sample_title(name) for name in SAMPLES}
    shown = setting.value if setting.value in SAMPLES else inbox.option
    if not in_use:
        titles, shown = {"": label("pictures.prompt")} | titles, ""
    row = st.container(horizontal=True, vertical_alignment="bottom", width="content")
    with row, picker(setting, titles, shown, label("pictures.own"), inbox.accepted):
        _offer_upload(setting, inbox)
    return chosen_picture(setting)


def chosen_picture(setting: Setting[str]) -> Data[Picture]:
    """The picture that the picker shows, at the working size."""
    own = _inbox().picture
    return own if setting.value not in SAMPLES and own else sample_picture(setting.value)


@cache
def sample_picture(name: str) -> Data[Picture]:
    return sample(open_picture(sample_file(name)), name)


@cached
def grey_matrix(picture: Data[Picture], longest_side: int) -> Array:
    """Read-only float64 grey levels from 0 to 255, shrunk if need be to ``longest_side``."""
    matrix = shrunk_grey(picture.value.pixels, longest_side)
    matrix.flags.writeable = False
    return matrix


@cached
def grey_square(picture: Data[Picture]) -> Array:
    """The small, read-only square of grey levels that the lessons damage and restore."""
    from core.models.erasing import square_grey  # which the opening page should not wait for

    square = square_grey(picture.value.pixels)
    square.flags.writeable = False
    return square


def picture_title(picture: Data[Picture]) -> str:
    """Plain text that a visitor may have written: pass it to ``say``, never to Markdown."""
    return picture.name if picture.private else _sample_title(picture.name)


def _offer_upload(setting: Setting[str], inbox: Inbox) -> None:
    def receiver(source: str) -> dict[str, Any]:
        key = widget_key(f"{source}-{inbox.received}")
        name = label("pictures.snapshot") if source == "camera" else ""
        return {"key": key, "on_change": _receiving(setting, key, name)}

    st.file_uploader(label("pictures.file"), max_upload_size=MAX_MEGABYTES, **receiver("file"))
    if inbox.refusal:
        complain(inbox.refusal)
    # The camera asks for permission as soon as it is drawn, so it waits behind a switch.
    switch = widget_key(f"use-camera-{inbox.accepted}")
    if _camera_is_allowed() and st.toggle(label("pictures.camera"), key=switch):
        st.camera_input(
            label("pictures.snapshot"), resolution="720p", width=300, **receiver("camera")
        )
    st.caption(label("pictures.limits", megabytes=MAX_MEGABYTES, megapixels=MAX_MEGAPIXELS))


def _receiving(setting: Setting[str], key: str, own_name: str) -> Callable[[], None]:
    def receive() -> None:
        inbox = _inbox()
        if taken := take_file(key):
            name, data = taken
            inbox.received += 1
            try:
                with _decoding:
                    inbox.picture = upload(open_picture(data), own_name or name, data)
            except InputError as error:
                inbox.refusal = kept(error)
            else:
                inbox.accepted, inbox.refusal = inbox.accepted + 1, None
                setting.choose(inbox.option)

    return callback(receive)


def _camera_is_allowed() -> bool:
    address = urlsplit(st.context.url or "")
    return address.scheme == "https" or address.hostname in ("localhost", "127.0.0.1", "::1")


def _inbox() -> Inbox:
    inbox: Inbox = st.session_state.setdefault("picture_inbox", Inbox())
    return inbox


def _sample_title(name: str) -> str:
    return message(f"picture.sample.{name}", visit().language)
