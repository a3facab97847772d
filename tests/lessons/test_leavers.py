import asyncio
import gc
import weakref

import pytest
from streamlit.runtime.app_session import AppSession
from streamlit.runtime.memory_uploaded_file_manager import MemoryUploadedFileManager
from streamlit.runtime.script_data import ScriptData
from streamlit.runtime.scriptrunner.script_cache import ScriptCache
from streamlit.runtime.uploaded_file_manager import UploadedFileRec

from lessons.shared import leavers
from lessons.shared.leavers import Sweeper
from tests.lessons.pages import run_page


class Belongings:
    def __init__(self):
        self.cycle = self


class Room:
    """It keeps hold of everyone who has left, as Streamlit does of the last."""

    def __init__(self):
        self.sessions, self.departed = {}, []
        self.files = MemoryUploadedFileManager("upload")
        self.sweep = Sweeper(self.sessions.copy).sweep
        self.enter("teacher")

    def enter(self, name):
        async def connect():
            return AppSession(ScriptData("app.py"), self.files, ScriptCache(), None, {}, name)

        self.sessions[name] = asyncio.run(connect())
        self.sessions[name].session_state["own"] = Belongings()
        self.sweep()

    def leave(self, name):
        self.departed.append(self.sessions.pop(name))
        remains = weakref.ref(self.departed[-1].session_state["own"])
        self.sweep()
        return remains


@pytest.fixture(autouse=True)
def uploaders(monkeypatch):
    monkeypatch.setattr(leavers, "uploaders", set())
    return leavers.uploaders


@pytest.fixture
def room():
    gc.disable()
    yield Room()
    gc.enable()


def test_an_uploader_is_freed_at_once_and_nobody_else_loses_anything(room, uploaders):
    for name in ("first", "second"):
        room.enter(name)
        uploaders.add(name)
    assert room.leave("first")() is None
    assert room.leave("second")() is None
    assert uploaders == set()
    assert isinstance(room.sessions["teacher"].session_state["own"], Belongings)


def test_a_file_that_no_lesson_took_goes_with_its_sender(room):
    room.enter("student")
    for name in room.sessions:
        room.files.add_file(name, UploadedFileRec("file", "a.txt", "text/plain", b"words"))
    room.leave("student")
    assert [len(room.files.get_files(name, ["file"])) for name in ("teacher", "student")] == [1, 0]


def test_others_wait_for_a_collection_that_would_happen_anyway(room):
    room.enter("student")
    student = room.leave("student")
    assert student() is not None
    gc.collect()
    assert student() is None


def test_everyone_is_freed_once_the_room_is_empty(room):
    room.enter("student")
    student = room.leave("student")
    assert room.leave("teacher")() is None
    assert student() is None


@pytest.mark.parametrize("slug", ["own_matrix", "topics"])
def test_pasting_makes_a_visitor_an_uploader_and_reading_does_not(slug, uploaders):
    page = run_page(slug)
    assert uploaders == set()
    next(box for box in page.text_area if box.form_id).set_value("aa bb\n1 2")
    next(button for button in page.button if button.form_id).click().run()
    assert len(uploaders) == 1
