"""Files that the learner takes away, made when they are asked for."""

import secrets
from collections.abc import Callable, Mapping
from typing import NamedTuple

import streamlit as st
from streamlit import runtime

from . import controls
from .cache import heavy_work
from .text import label
from .visit import callback, visit, widget_key


class File(NamedTuple):
    name: str
    make: Callable[[], bytes]


def offer_files(files: Mapping[str, File]) -> None:
    """A row of buttons, each labelled ``control.<its key>``.

    A click redraws the step before the file is made, so the file is of the current settings.
    ``st.download_button`` would save the one it was last drawn with, or fail during a redrawing.
    """
    with controls.row():
        clicked = [button for button in files if _is_clicked(button)]
    for button in clicked:
        _hand_over(button, files[button])


def _is_clicked(button: str) -> bool:
    return st.button(
        label(f"control.{button}"),
        key=widget_key(button),
        on_click=callback(lambda: None),
        icon=":material/download:",
    )


def _hand_over(button: str, file: File) -> None:
    """The file is held until this button is clicked again or the lesson is left."""
    with heavy_work():
        content = file.make()
    # Streamlit addresses a file by its name and a sample of its bytes, which two files may share.
    address = runtime.get_instance().media_file_mgr.add(
        content, "application/octet-stream", widget_key(button), secrets.token_hex()
    )
    visit().steps.files[button] = {"address": address, "name": file.name}
