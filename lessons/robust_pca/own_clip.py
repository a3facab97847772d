"""The visitor's own clip."""

from dataclasses import dataclass

import streamlit as st

from core.errors import InputError
from core.models import clips
from lessons.shared.cache import Data, heavy_work, upload
from lessons.shared.notation import as_text
from lessons.shared.text import complain, label
from lessons.shared.uploads import kept, take_file
from lessons.shared.visit import callback, widget_key


@dataclass
class Inbox:
    """Each file that arrives, good or bad, gets a fresh upload box."""

    clip: Data[clips.Clip] | None = None
    refusal: InputError | None = None
    received: int = 0


def choose_clip() -> Data[clips.Clip] | None:
    """Draw the upload box, and return the last clip that could be read."""
    inbox: Inbox = st.session_state.setdefault("clip_inbox", Inbox())
    key = widget_key(f"clip-{inbox.received}")

    def receive() -> None:
        if taken := take_file(key):
            name, data = taken
            inbox.received += 1
            try:
                with heavy_work():
                    inbox.clip, inbox.refusal = upload(clips.read_clip(data), name, data), None
            except InputError as error:
                inbox.refusal = kept(error)

    st.file_uploader(
        label("own.file"), max_upload_size=clips.MAX_MEGABYTES, key=key, on_change=callback(receive)
    )
    if inbox.refusal:
        complain(inbox.refusal)
    st.caption(as_text(_account(inbox.clip) if inbox.clip else _limits()))
    return inbox.clip


def _account(clip: Data[clips.Clip]) -> str:
    def size(shape: tuple[int, ...]) -> str:
        return label("own.size", frames=shape[0], height=shape[1], width=shape[2])

    used, full = size(clip.value.frames.shape), size(clip.value.full_shape)
    return label("own.read", name=clip.name, full=full, used=used)


def _limits() -> str:
    return label(
        "own.limits",
        megabytes=clips.MAX_MEGABYTES,
        least=clips.MIN_FRAMES,
        most=clips.MAX_FRAMES,
        frame_megapixels=clips.MAX_FRAME_MEGAPIXELS,
        megapixels=clips.MAX_MEGAPIXELS,
    )
