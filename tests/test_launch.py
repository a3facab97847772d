"""The svd-lab command and what it exposes."""

import socket
import sys
import tomllib
from types import SimpleNamespace

import psutil
import pytest
from streamlit import net_util
from streamlit.runtime.memory_session_storage import MemorySessionStorage
from streamlit.runtime.websocket_session_manager import WebsocketSessionManager
from streamlit.web import cli

import launch
from benchmarks.running import ROOT, server


@pytest.fixture
def streamlit_options(monkeypatch):
    options = []
    monkeypatch.setattr(cli, "main", lambda arguments, **_: options.extend(arguments))
    monkeypatch.setenv("SVD_LAB_CLASSROOM", "")
    return options


def pretend_networks(monkeypatch, **addresses):
    entries = {
        name: [SimpleNamespace(family=socket.AF_INET, address=address)]
        for name, address in addresses.items()
    }
    states = dict.fromkeys(addresses, SimpleNamespace(isup=True))
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: entries)
    monkeypatch.setattr(psutil, "net_if_stats", lambda: states)


def test_listens_on_this_machine_only_from_any_folder(tmp_path):
    with server(folder=tmp_path) as running:
        sockets = psutil.Process(running.pid).net_connections()
    listening = {entry.laddr.ip for entry in sockets if entry.status == psutil.CONN_LISTEN}
    assert listening
    assert listening <= {"127.0.0.1", "::1"}


def test_reports_nothing_and_shows_no_traceback():
    config = tomllib.loads((ROOT / ".streamlit" / "config.toml").read_text(encoding="utf-8"))
    assert config["browser"]["gatherUsageStats"] is False
    assert config["server"]["showEmailPrompt"] is False
    assert config["client"]["showErrorDetails"] == "none"


def test_classroom_says_so_and_shows_the_rooms_address(monkeypatch, capsys, streamlit_options):
    pretend_networks(monkeypatch, lo="127.0.0.1", docker0="172.17.0.1", wlan0="192.168.1.20")
    monkeypatch.setattr(sys, "argv", ["svd-lab", "--classroom", "--port", "9000"])
    launch.main()
    printed = capsys.readouterr().out
    assert "open to the local network" in printed
    assert "Students go to http://192.168.1.20:9000" in printed
    assert "█" in printed
    assert {"--server.address=0.0.0.0", "--server.port=9000"} <= set(streamlit_options)
    assert net_util.get_external_ip.__name__ == "<lambda>"


def test_classroom_without_a_network_says_why(monkeypatch, capsys, streamlit_options):
    pretend_networks(monkeypatch, lo="127.0.0.1")
    monkeypatch.setattr(sys, "argv", ["svd-lab", "--classroom"])
    with pytest.raises(SystemExit):
        launch.main()
    assert "no network" in capsys.readouterr().err
    assert streamlit_options == []


def test_the_parts_of_streamlit_that_free_a_leavers_memory_are_where_we_reach_for_them():
    storage = MemorySessionStorage()
    sessions = WebsocketSessionManager(storage, None, None, None)
    with sessions._storage_lock:
        sessions._session_storage._cache.expire()
        assert sessions.list_sessions() == []
