"""Answering a click with only what it changed.

Streamlit announces the start and end of each run, and each announcement makes the browser render
every element of the page, which takes several times as long as the lesson's own work. They are
needed only to show that a run is slow and to remove what it no longer draws. So a step's run is
held for a moment, and if it ends in time, the browser is sent a patch and no announcements.
"""

import asyncio
import contextlib
from collections import defaultdict
from collections.abc import Callable, Iterable
from itertools import chain
from typing import Any

from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.runtime.session_manager import SessionClientDisconnectedError
from streamlit.web.server.starlette.starlette_websocket import StarletteSessionClient

from .layout import Layout, Run, can_patch, is_part, layout_of, part_of, patch, place_of

HOLD_SECONDS = 0.12
_SUCCESS = (ForwardMsg.FINISHED_SUCCESSFULLY, ForwardMsg.FINISHED_FRAGMENT_RUN_SUCCESSFULLY)
# A patch stands in for these. A spinner's deltas are among them, as none shows so soon.
_REPLACED = ("new_session", "session_status_changed", "delta")


class Outbox:
    """The messages of one connection, so a browser that reconnects is sent everything afresh."""

    def __init__(self, write: Callable[[ForwardMsg], None]) -> None:
        self._write = write
        self._held: list[ForwardMsg] = []
        self._shown: dict[str, Layout] = {}  # by fragment, if its last run arrived whole
        self._arriving: defaultdict[str, Layout] = defaultdict(dict)
        self._announced_fragments = False
        self._announced_running: bool | None = None

    def send(self, message: ForwardMsg) -> None:
        if message.HasField("new_session"):
            self._begin(message)
        elif message.HasField("script_finished"):
            self._finish(message)
        elif self._held:
            self._held.append(message)
            if message.delta.new_element.HasField("progress"):
                self._show_ahead(message)
                self._release()
        else:
            self._pass_on(message)

    def _begin(self, start: ForwardMsg) -> None:
        self._release()
        # A browser that has heard of no fragment's run would not catch up after reconnecting.
        if start.metadata.run.fragment_ids and self._announced_fragments:
            self._held = [start]
            asyncio.get_running_loop().call_later(HOLD_SECONDS, self._time_out, start)
        else:
            self._pass_on(start)

    def _finish(self, end: ForwardMsg) -> None:
        is_whole = end.script_finished in _SUCCESS and not end.metadata.HasField("delivery")
        runs = _by_fragment(self._held)
        layouts = {name: layout_of(run) for name, run in runs.items()}
        if self._held and all(
            is_whole and name in self._shown and can_patch(self._shown[name], layout)
            for name, layout in layouts.items()
        ):
            patches = (patch(self._shown[name], layouts[name], run) for name, run in runs.items())
            self._send_instead(chain.from_iterable(patches), end)
            self._shown |= layouts
        else:
            self._release()
            self._write(end)
            self._shown |= self._arriving if is_whole else {}

    def _send_instead(self, changes: Iterable[ForwardMsg], end: ForwardMsg) -> None:
        held, self._held = self._held, []
        others = [message for message in held if message.WhichOneof("type") not in _REPLACED]
        # Without the run's name, its end costs the browser nothing.
        for message in (*changes, *others, ForwardMsg(script_finished=end.script_finished)):
            self._write(message)

    def _show_ahead(self, progress: ForwardMsg) -> None:
        """Before the announcements, if the page has a placeholder for it."""
        before = self._shown.get(progress.delta.fragment_id, {}).get(place_of(progress))
        if before and before.kind == "empty":
            self._write(progress)

    def _time_out(self, start: ForwardMsg) -> None:
        if self._held and self._held[0] is start:
            with contextlib.suppress(SessionClientDisconnectedError):
                self._release()

    def _release(self) -> None:
        held, self._held = self._held, []
        for message in held:
            self._pass_on(message)

    def _pass_on(self, message: ForwardMsg) -> None:
        if message.HasField("session_status_changed"):
            is_running = message.session_status_changed.script_is_running
            if is_running == self._announced_running:
                return
            self._announced_running = is_running
        elif message.HasField("new_session"):
            self._announced_fragments = bool(message.metadata.run.fragment_ids)
            self._arriving.clear()
            if not self._announced_fragments:
                self._shown.clear()
        elif is_part(message):
            self._shown.pop(message.delta.fragment_id, None)
            self._arriving[message.delta.fragment_id][place_of(message)] = part_of(message)
        self._write(message)


def install_outboxes() -> None:
    """Streamlit has no hook for this."""
    client: Any = StarletteSessionClient
    write = client.write_forward_msg

    def send(connection: Any, message: ForwardMsg) -> None:
        if not hasattr(connection, "outbox"):
            connection.outbox = Outbox(lambda message: write(connection, message))
        connection.outbox.send(message)

    client.write_forward_msg = send


def _by_fragment(messages: Iterable[ForwardMsg]) -> dict[str, Run]:
    runs: defaultdict[str, Run] = defaultdict(dict)
    for message in filter(is_part, messages):
        runs[message.delta.fragment_id][place_of(message)] = message
    return runs
