"""Offering an upload beside the samples, and taking files so that only the lesson holds them."""

from collections.abc import Mapping
from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.runtime.uploaded_file_manager import UploadedFile

from core.errors import InputError

from .controls import menu_of
from .leavers import note_upload
from .settings import Setting
from .visit import widget_key

LONGEST_NAME = 60
# The option for an upload is this and a number, so that each new one is a change.
OWN = "own-"


def picker(
    setting: Setting[str], titles: Mapping[str, str], shown: str, button: str, uploads: int
) -> DeltaGenerator:
    """``titles`` name the options. Returns the popover to put the upload box in."""
    menu_of(setting, titles, shown, width=200)
    return upload_popover(button, f"{setting.name}-{uploads}")


def upload_popover(button: str, name: str) -> DeltaGenerator:
    """It closes when its ``name`` changes."""
    return st.popover(button, icon=":material/upload:", key=widget_key(f"{OWN}{name}"))


def take_files(key: str) -> list[tuple[str, bytes]]:
    """The names and bytes in an upload box that is about to be replaced."""
    note_upload()
    held = st.session_state.get(key)
    # A click made while a file is being taken reports that file again, as deleted.
    files = [f for f in (held if isinstance(held, list) else [held]) if isinstance(f, UploadedFile)]
    # Streamlit would keep the files until the visitor leaves, however many more they sent.
    context: Any = get_script_run_ctx()
    for file in files:
        context.uploaded_file_mgr.remove_file(context.session_id, file.file_id)
    return [(file.name[:LONGEST_NAME], file.getvalue()) for file in files]


def take_file(key: str) -> tuple[str, bytes] | None:
    return next(iter(take_files(key)), None)


def kept(error: InputError) -> InputError:
    """A refusal to show later. As raised, it would keep the file alive through its traceback."""
    return InputError(error.key, **error.values)
