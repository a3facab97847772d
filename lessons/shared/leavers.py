"""Freeing what visitors leave behind, without holding up those who are still here."""

import ctypes
import gc
import platform
from collections.abc import Callable
from typing import Any

from streamlit import runtime
from streamlit.proto.ClientState_pb2 import ClientState
from streamlit.runtime.app_session import AppSession
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.runtime.state import SessionState

uploaders: set[str] = set()


class Sweeper:
    """A collection stops everyone for over 0.1 s, so it needs an upload or an empty server."""

    def __init__(self, present: Callable[[], dict[str, AppSession]]) -> None:
        self._present = present
        self._known: dict[str, AppSession] = {}

    def sweep(self) -> None:
        # In this order, or someone who had just arrived and uploaded would seem to have left.
        uploaded, present = uploaders.copy(), self._present()
        left, gone_with_uploads = self._known.keys() - present.keys(), uploaded - present.keys()
        for name in left:
            _empty(self._known[name])
        self._known = present
        if gone_with_uploads or (left and not present):
            uploaders.difference_update(gone_with_uploads)
            _free_memory()


def note_upload() -> None:
    """This visitor has brought a file or pasted data, which must go when they do."""
    if context := get_script_run_ctx():
        uploaders.add(context.session_id)


def sessions_present() -> dict[str, AppSession]:
    """Streamlit drops an expired session only when another one ends."""
    sessions: Any = runtime.get_instance()._session_mgr
    with sessions._storage_lock:
        sessions._session_storage._cache.expire()
        return {info.session.id: info.session for info in sessions.list_sessions()}


def _empty(session: AppSession) -> None:
    """Streamlit's main loop keeps hold of the last session that it served."""
    session.shutdown()  # which drops files that no lesson took, as in a form never submitted
    session.flush_browser_queue()
    session._session_state = SessionState()
    session._fragment_storage.clear()
    session._client_state = ClientState()


def _free_memory() -> None:
    gc.collect()
    if platform.libc_ver()[0] == "glibc":  # which otherwise keeps freed memory for itself
        ctypes.CDLL("libc.so.6").malloc_trim(0)
