"""Starting a server and a browser, for the benchmarks and the browser tests.

Run as a module, it exits with 0 if there is a browser to use.
"""

import contextlib
import os
import shutil
import socket
import subprocess
import sys
import time
import urllib.request
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from playwright.sync_api import Browser, Playwright, sync_playwright

ROOT = Path(__file__).parents[1]
STARTING_SECONDS = 120


@dataclass(frozen=True)
class Server:
    address: str
    pid: int


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return int(probe.getsockname()[1])


@contextlib.contextmanager
def server(
    command: Sequence[str | Path] = (sys.executable, ROOT / "launch.py"),
    port: int | None = None,
    folder: Path = ROOT,
    log: IO[bytes] | None = None,
) -> Iterator[Server]:
    """A Streamlit server, by default SVD Lab's, answering on this machine.

    Its warnings and errors go to ``log``, or else to this process's standard error.
    """
    port = port or free_port()
    options = [f"--server.port={port}", "--server.headless=true", "--logger.level=warning"]
    process = subprocess.Popen(
        [*command, *options], cwd=folder, stdout=subprocess.DEVNULL, stderr=log
    )
    try:
        wait_until_healthy(f"http://localhost:{port}")
        yield Server(f"http://localhost:{port}", process.pid)
    finally:
        process.kill()
        process.wait()


@contextlib.contextmanager
def serving(port: int | None = None) -> Iterator[str]:
    """The address of SVD Lab, started with ``streamlit run app.py``."""
    with server(streamlit_run(ROOT / "app.py"), port) as running:
        yield running.address


def streamlit_run(script: Path) -> list[str | Path]:
    return [sys.executable, "-m", "streamlit", "run", script]


def wait_until_healthy(address: str) -> None:
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    deadline = time.monotonic() + STARTING_SECONDS
    while time.monotonic() < deadline:
        with contextlib.suppress(OSError), direct.open(f"{address}/_stcore/health"):
            return
        time.sleep(0.02)
    raise TimeoutError(f"no server started at {address}")


def browser_path(playwright: Playwright) -> str | None:
    names = [os.environ.get("SVD_LAB_BROWSER", ""), "chromium", "chromium-browser", "google-chrome"]
    found = map(shutil.which, [*names, playwright.chromium.executable_path])
    return next(filter(None, found), None)


def launch(playwright: Playwright) -> Browser:
    return playwright.chromium.launch(executable_path=browser_path(playwright))


if __name__ == "__main__":
    with sync_playwright() as started:
        path = browser_path(started)
    sys.exit(0 if path else 1)
