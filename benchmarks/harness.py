"""Timing, and printing what was timed."""

import contextlib
import statistics
import threading
import time
from collections.abc import Callable, Iterator, Sequence

import psutil
from playwright.sync_api import Browser, Page, sync_playwright

from .running import ROOT, Server, launch, server, streamlit_run

# BLAS threads spin for a moment after a call, and would slow the next contender.
SETTLING_SECONDS = 0.25


def milliseconds(work: Callable[[], object], repeats: int = 7) -> float:
    """The median time, after one run that is not counted."""
    time.sleep(SETTLING_SECONDS)
    times = []
    for _ in range(repeats + 1):
        start = time.perf_counter()
        work()
        times.append(1000 * (time.perf_counter() - start))
    return statistics.median(times[1:])


def print_table(title: str, headings: Sequence[str], rows: Sequence[Sequence[object]]) -> None:
    """As Markdown, ready for docs/speed.md."""

    def cell(value: object) -> str:
        if not isinstance(value, float):
            return str(value)
        return f"{value:.0f}" if abs(value) >= 100 else f"{value:.3g}"

    print(f"\n### {title}\n")
    for row in (headings, ["---"] * len(headings), *rows):
        print("| " + " | ".join(map(cell, row)) + " |", flush=True)


@contextlib.contextmanager
def chromium() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        yield launch(playwright)


def projector_page(browser: Browser) -> Page:
    page = browser.new_context(viewport={"width": 1280, "height": 720}).new_page()
    page.set_default_timeout(120_000)
    return page


def plain_server(script: str) -> contextlib.AbstractContextManager[Server]:
    """One of the comparison pages in this folder, under the same configuration as SVD Lab."""
    return server(streamlit_run(ROOT / "benchmarks" / script))


def megabytes(pid: int) -> float:
    return psutil.Process(pid).memory_info().rss / 1e6


@contextlib.contextmanager
def memory_samples(pid: int) -> Iterator[list[float]]:
    """A process's resident megabytes, sampled throughout the block."""
    samples, finished = [megabytes(pid)], threading.Event()

    def watch() -> None:
        while not finished.wait(0.01):
            samples.append(megabytes(pid))

    watcher = threading.Thread(target=watch)
    watcher.start()
    try:
        yield samples
    finally:
        finished.set()
        watcher.join()
