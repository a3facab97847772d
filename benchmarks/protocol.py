"""A visitor without a browser, speaking Streamlit's own protocol."""

import asyncio
import json
import time
from collections.abc import Iterator, Sequence
from typing import Any
from urllib.parse import urljoin

import requests
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.proto.WidgetStates_pb2 import WidgetState
from websockets.asyncio.client import ClientConnection, connect

PATIENCE_SECONDS = 120


class Visitor:
    """Its methods return the seconds that the server took to finish answering."""

    socket: ClientConnection

    def __init__(self, address: str, page: str, watched: Sequence[str] = ()) -> None:
        self.address, self.page, self.watched = address, page, list(watched)
        self.serial = 0
        self.http = requests.Session()
        self.http.trust_env = False
        self.session_id = self.page_hash = ""
        self.elements: dict[tuple[int, ...], tuple[Any, str]] = {}  # with each one's fragment
        self.states: dict[str, WidgetState] = {}
        self.parcels: set[str] = set()
        self.errors: list[str] = []

    async def join(self) -> float:
        start = time.perf_counter()
        await asyncio.to_thread(self.http.get, f"{self.address}/_stcore/health")
        cookies = "; ".join(f"{cookie.name}={cookie.value}" for cookie in self.http.cookies)
        self.socket = await connect(
            f"{self.address.replace('http', 'ws', 1)}/_stcore/stream",
            additional_headers={"Cookie": cookies},
            max_size=None,
            compression=None,
            proxy=None,
            open_timeout=PATIENCE_SECONDS,
            ping_interval=None,
        )
        await self._rerun("")
        await self.catch_up()
        return time.perf_counter() - start

    def widgets(self, kind: str) -> Iterator[tuple[Any, str]]:
        """Top to bottom, each with its fragment."""
        for _, (element, fragment) in sorted(self.elements.items()):
            if element.WhichOneof("type") == kind:
                yield getattr(element, kind), fragment

    async def change(self, state: WidgetState, fragment: str) -> float:
        self.states[state.id] = state
        return await self._rerun(fragment)

    async def tell_frame(self, **message: object) -> float:
        """What the page sends when a figure is released, or when it lacks a step or a parcel."""
        frame, fragment = next(self.widgets("bidi_component"))
        self.serial += 1
        envelope = {"serial": self.serial, "answered": self.serial - 1, "lesson": self.page}
        value = {"message": envelope | {"watched": self.watched, "ready": True} | message}
        return await self.change(WidgetState(id=frame.id, json_value=json.dumps(value)), fragment)

    async def catch_up(self) -> float:
        """Asks for the steps in view that are missing or out of date, if there are any."""
        reports = [header["state"] for header in self._headers() if "state" in header]
        latest = max(reports, key=lambda report: report["serial"], default=None)
        lacking = latest and (latest["incomplete"] or set(latest["behind"]) & set(self.watched))
        return await self.tell_frame() if lacking else 0

    def missing_parcels(self) -> list[str]:
        offers = [header["data"] for header in self._headers() if header["module"] == "layers"]
        names = [
            name
            for data in offers
            for name in (data["original"], *data["parcels"][bool(data["head"]) :])
        ]
        return [name for name in names if name and name not in self.parcels]

    def _headers(self) -> list[dict[str, Any]]:
        payloads = (figure.bytes for figure, _ in self.widgets("bidi_component"))
        return [json.loads(p[4 : 4 + int.from_bytes(p[:4], "little")]) for p in payloads]

    async def upload(self, name: str, content: bytes) -> float:
        start = time.perf_counter()
        box, fragment = next(self.widgets("file_uploader"))
        ask = BackMsg()
        ask.file_urls_request.session_id = self.session_id
        ask.file_urls_request.file_names.append(name)
        await self.socket.send(ask.SerializeToString())
        while not (answer := await self._receive()).HasField("file_urls_response"):
            pass
        urls = answer.file_urls_response.file_urls[0]
        response = await asyncio.to_thread(
            self.http.put,
            urljoin(self.address, urls.upload_url),
            files={"file": (name, content)},
            headers={"X-Xsrftoken": self.http.cookies.get("_streamlit_xsrf") or ""},
        )
        response.raise_for_status()
        state = WidgetState(id=box.id)
        state.file_uploader_state_value.uploaded_file_info.add(
            name=name, size=len(content), file_id=urls.file_id, file_urls=urls
        )
        await self.change(state, fragment)
        await self.catch_up()
        if all(other.id != box.id for other, _ in self.widgets("file_uploader")):
            del self.states[box.id]
        return time.perf_counter() - start

    async def _rerun(self, fragment: str) -> float:
        start, request = time.perf_counter(), BackMsg()
        state = request.rerun_script
        state.page_name, state.page_script_hash = self.page, self.page_hash
        state.fragment_id = fragment
        state.widget_states.widgets.extend(self.states.values())
        await self.socket.send(request.SerializeToString())
        while True:
            message = await self._receive()
            ended = message.HasField("script_finished")
            if ended and message.script_finished != ForwardMsg.FINISHED_EARLY_FOR_RERUN:
                return time.perf_counter() - start

    async def _receive(self) -> ForwardMsg:
        data = await asyncio.wait_for(self.socket.recv(decode=False), PATIENCE_SECONDS)
        message = ForwardMsg.FromString(data)
        place = tuple(message.metadata.delta_path)
        if message.HasField("new_session"):
            self.session_id = message.new_session.initialize.session_id
        elif message.HasField("navigation"):
            self.page_hash = message.navigation.page_script_hash
        elif message.delta.HasField("new_element"):
            element = message.delta.new_element
            self.elements[place] = element, message.delta.fragment_id
            if element.HasField("exception") or element.alert.format == element.alert.ERROR:
                self.errors.append(element.exception.message or element.alert.body)
        return message
