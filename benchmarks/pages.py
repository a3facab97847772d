"""Starting the app, opening each page, and clicking each of its controls, in Chromium."""

import statistics
import time
from contextlib import AbstractContextManager
from typing import NamedTuple

from playwright.sync_api import Browser, Page

from lessons.course import SLUGS

from .clicks import Click, click_through, rest
from .harness import chromium, plain_server, print_table, projector_page
from .running import Server, server

Row = list[object]


class Measured(NamedTuple):
    opens: float
    sent: float
    clicks: list[Click]  # by a first visitor, who finds only what the server prepared


DRAWN = ".live-figure[data-drawn]"
CLICK_MILLISECONDS = 150

# From the click until the frame that shows a figure of that lesson.
OPEN = """(slug) => new Promise((done) => {
  const links = [...document.querySelectorAll("[data-testid=stSidebarNavLink]")];
  const start = performance.now();
  (links.find((link) => link.href.endsWith(`/${slug}`)) ?? links[0]).click();
  const drawn = `[class*="st-key-step-"][class*="-${slug}-"] .live-figure[data-drawn]`;
  (function look() {
    if (document.querySelector(drawn)) done(performance.now() - start);
    else requestAnimationFrame(look);
  })();
})"""


def main() -> None:
    with chromium() as browser:
        starts = [
            (
                start_up(browser, server(), DRAWN),
                start_up(browser, plain_server("empty_page.py"), "h1"),
            )
            for _ in range(3)
        ]
        ours, empty = map(statistics.median, zip(*starts, strict=True))
        headings = ["SVD Lab (ms)", "Empty app (ms)", "Difference (ms)"]
        print_table("From the command to the first figure", headings, [[ours, empty, ours - empty]])
        with server() as running:
            # As in a class, the teacher's tab is the first and stays open.
            projector_page(browser).goto(running.address)
            pages = {slug: measure(browser, running.address, slug) for slug in SLUGS}
    print_pages(pages)


def print_pages(pages: dict[str, Measured]) -> None:
    headings = ["Page", "Opens (ms)", "Sent first (kB)", "Clicks", "Median (ms)", "Slowest (ms)"]
    rows: list[Row] = []
    for slug, page in pages.items():
        times = [click.first for click in page.clicks]
        summary = [statistics.median(times), max(times)] if times else ["", ""]
        rows.append([slug, page.opens, page.sent, len(times), *summary])
    print_table("Pages", headings, rows)
    slow: list[Row] = [
        [slug, *click]
        for slug, page in pages.items()
        for click in page.clicks
        if click.final > CLICK_MILLISECONDS
    ]
    headings = ["Page", "Control", "First figure or progress (ms)", "Final (ms)"]
    print_table("Clicks that end later", headings, slow)


def start_up(browser: Browser, starting: AbstractContextManager[Server], shown: str) -> float:
    page, start = projector_page(browser), time.perf_counter()
    with starting as running:
        page.goto(running.address, wait_until="commit")
        page.wait_for_function(f"document.querySelector('{shown}')")
        elapsed = time.perf_counter() - start
    page.context.close()
    return 1000 * elapsed


def measure(browser: Browser, address: str, slug: str) -> Measured:
    openings, clicks = [], []
    for visit in range(4):
        page = projector_page(browser)
        received = count_bytes(page)
        page.goto(f"{address}/{'geometry' if slug == 'review' else 'review'}")
        page.wait_for_selector(DRAWN)
        rest(page)
        received.clear()
        openings.append((page.evaluate(OPEN, slug), sum(received) / 1000))
        rest(page)
        if visit == 3:
            clicks = list(click_through(page))
        page.context.close()
    opens, sent = map(statistics.median, zip(*openings[1:], strict=True))
    return Measured(opens, sent, clicks)


def count_bytes(page: Page) -> list[int]:
    sizes: list[int] = []
    page.on("websocket", lambda ws: ws.on("framereceived", lambda data: sizes.append(len(data))))
    return sizes
