"""What the learner takes away, and the saved file that they bring back."""

from dataclasses import dataclass

import streamlit as st

from core.errors import InputError
from core.pictures.codec import encode
from core.pictures.container import read_stack
from core.pictures.downloads import as_png, climb_animation
from core.pictures.pixels import MAX_MEGABYTES
from core.pictures.previews import fitted
from lessons.shared.cache import heavy_work
from lessons.shared.downloads import File
from lessons.shared.figures import Frame, still
from lessons.shared.panels import Picture
from lessons.shared.picture_layers import Subject
from lessons.shared.text import complain, label
from lessons.shared.uploads import take_file
from lessons.shared.visit import callback, visit, widget_key

from .subject import size_text

REOPENED_SIDE = 1024


@dataclass
class Reopened:
    received: int = 0
    waiting: tuple[str, bytes] | None = None
    picture: Picture | None = None
    facts: dict[str, object] | None = None


def create_downloads(subject: Subject, rank: int) -> dict[str, File]:
    layers, language, title = subject.layers, visit().language, size_text(subject)
    height, width = layers.shape
    stem = f"svd-{width}x{height}-{subject.mode}-rank{rank}"

    # matplotlib is slow to import, so it waits for the click.
    def svg() -> bytes:
        from core.charts.export import as_svg, curves_figure

        return as_svg(curves_figure(layers.curves, rank=rank, title=title, language=language))

    def csv() -> bytes:
        from core.charts.export import curves_csv

        return curves_csv(layers.curves)

    return {
        "save_file": File(f"{stem}.npz", lambda: encode(layers, rank).data),
        "save_png": File(f"{stem}.png", lambda: as_png(layers.stack(rank).pixels())),
        "save_climb": File(f"{stem}.gif", lambda: climb_animation(layers, rank)),
        "save_svg": File(f"{stem}-curves.svg", svg),
        "save_csv": File(f"{stem}-curves.csv", csv),
    }


def reopen() -> None:
    """An upload box for a saved file. A bad one leaves the last good one on the page."""
    state: Reopened = st.session_state.setdefault("reopened", Reopened())
    key = widget_key(f"saved-{state.received}")

    def receive() -> None:
        state.waiting = take_file(key)
        state.received += 1

    st.file_uploader(
        label("control.reopen"), key=key, on_change=callback(receive), max_upload_size=MAX_MEGABYTES
    )
    messages = st.container()
    if state.waiting:
        (name, data), state.waiting = state.waiting, None
        try:
            with heavy_work():
                _open(state, name, data)
        except InputError as error:
            with messages:
                complain(error)
    if state.picture and state.facts:
        still(Frame([state.picture], caption=label("reopened", **state.facts)), height=300)


def _open(state: Reopened, name: str, data: bytes) -> None:
    stack = read_stack(data)
    height, width = stack.shape
    state.picture = Picture(stack.shrunk(*fitted(stack.shape, REOPENED_SIDE)).pixels(), name)
    size = {"width": str(width), "height": str(height)}
    state.facts = {"layers": len(stack.gain), "bytes": len(data), **size}
