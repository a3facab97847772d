"""Ignoring what a page asks for after the visitor has left it."""

from typing import Any

from streamlit.proto.ClientState_pb2 import ClientState
from streamlit.runtime.app_session import AppSession


def ignore_latecomers() -> None:
    """Streamlit would run the old page's step into the new page, which the browser then drops."""
    session_class: Any = AppSession
    request_rerun = session_class.request_rerun

    def request(session: Any, state: ClientState | None) -> None:
        if state and not state.fragment_id:
            session.page_asked_for = state.page_script_hash  # empty if asked for by its address
        elif state and getattr(session, "page_asked_for", "") not in ("", state.page_script_hash):
            return
        request_rerun(session, state)

    session_class.request_rerun = request
