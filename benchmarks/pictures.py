"""Dragging the rank, uploading a photo and decomposing it at full size, in Chromium and in core."""

import io
import multiprocessing
import os
import random
import statistics
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import numpy as np
from playwright.sync_api import Browser, Page

from core import read_image
from core.pictures.decomposing import compute_leading_layers

from .harness import chromium, memory_samples, plain_server, print_table, projector_page
from .photos import photo
from .running import server

UPLOADS = 4  # the first warms the server, and is not counted
JUMPS = 30
MEGAPIXELS = (3, 6, 12, 24, 48)
CANVAS = "document.querySelector('canvas.sum')?.dataset"

# The slider's handler, then the frame that it causes, up to the hand-over to the compositor.
# The wait for the display's next refresh is left out. Then on to the frame that is sharp.
MOVE = """async (stop) => {
  const slider = document.querySelector("input[type=range]");
  const frame = () => new Promise((done) => requestAnimationFrame(() => done(performance.now())));
  const painted = () => new Promise((done) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => done(performance.now());
    port2.postMessage(0);
  });
  const [nextFrame, start] = [frame(), performance.now()];
  slider.value = stop;
  slider.dispatchEvent(new Event("input"));
  const handled = performance.now() - start;
  const begun = (await nextFrame) - handled;
  const first = (await painted()) - begun;
  let sharp = first;
  while (document.querySelector("canvas.sum").dataset.sharp !== "true") {
    await frame();
    sharp = (await painted()) - begun;
  }
  return [first, sharp];
}"""

# A step in every frame, with nothing left out: the display holds this to 16.7 ms at best.
SWEEP = """async (steps) => {
  const slider = document.querySelector("input[type=range]");
  const start = await new Promise(requestAnimationFrame);
  let end;
  for (let stop = 0; stop < steps; stop++) {
    slider.value = stop;
    slider.dispatchEvent(new Event("input"));
    end = await new Promise(requestAnimationFrame);
  }
  return (end - start) / steps;
}"""

# Starts at the next event of this kind, and stops at the frame in which the condition holds.
STOPWATCH = """([kind, condition]) => void (window.stopwatch = new Promise((done) =>
  addEventListener(kind, ({ timeStamp }) => {
    const holds = new Function(`return ${condition}`);
    (function look() {
      if (holds()) setTimeout(() => done(performance.now() - timeStamp));
      else requestAnimationFrame(look);
    })();
  }, { capture: true, once: true })))"""

BASELINE_SHOWS = """document.querySelector('[data-testid=stText]')?.innerText === '{}'
  && [...document.images].every((image) => image.complete)"""


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, chromium() as browser:
        # Phones make both sizes. Each file differs, so that no cache can serve it.
        paths = [Path(folder) / f"photo{index}.jpg" for index in range(UPLOADS)]
        for index, path in enumerate(paths):
            path.write_bytes(jpeg(*((4000, 3000), (4032, 3024))[index % 2], quality=92 + index))
        ours, (move, upload) = lesson(browser, paths), baseline(browser, paths)
        exact = three_exact_svds(paths[0].read_bytes())
    rivals = [move, move, move, move, move, move, upload, exact]
    rows: list[list[object]] = [
        [name, taken, rival, rival / taken]
        for (name, taken), rival in zip(ours.items(), rivals, strict=False)
    ]
    print_table("Pictures", ["Work", "SVD Lab (ms)", "Baseline (ms)", "Times faster"], rows)
    print(f"\nPeak server memory at full size, above idle: {ours['memory']:.0f} MB")
    headings = ["Megapixels", "Reading and decomposing (ms)", "Peak above idle (MB)"]
    print_table("Full size at rank 100, in core", headings, list(map(at_scale, MEGAPIXELS)))


def lesson(browser: Browser, paths: list[Path]) -> dict[str, float]:
    with server() as running:
        page = projector_page(browser)
        page.goto(f"{running.address}/compression?picture=mountains")
        times = dragging(page)
        uploads, full_sizes, memory = [], [], []
        for path in paths:
            page.get_by_role("button", name="Your own").click()
            box = page.get_by_test_id("stPopoverBody").locator("input[type=file]")
            box.wait_for(state="attached")
            watch_for_new_picture(page, "change")
            box.set_input_files(path)
            uploads.append(elapsed(page))
            switch = page.get_by_text("Full size", exact=True).first
            watch_for_new_picture(page, "click")
            with memory_samples(running.pid) as samples:
                switch.click()
                full_sizes.append(elapsed(page))
            memory.append(max(samples) - samples[0])
            switch.click()
            rest(page)
        page.context.close()
    return times | {
        "Upload of 12 MP to picture and curves": statistics.median(uploads[1:]),
        "Full size, rank 100 (baseline: three exact SVDs)": statistics.median(full_sizes[1:]),
        "memory": max(memory),
    }


def dragging(page: Page) -> dict[str, float]:
    """At 1024 × 768 in three channels, once all the layers have arrived."""
    page.wait_for_function(f"{CANVAS}?.complete === 'true'")
    page.locator("input[type=range]").first.focus()
    rest(page, 8000)
    page.evaluate(MOVE, 0)
    steps = [page.evaluate(MOVE, stop)[1] for stop in range(1, 31)]
    page.evaluate(MOVE, 0)
    sweep = page.evaluate(SWEEP, 36)
    last = int(page.locator("input[type=range]").first.get_attribute("max") or 0)
    stops = random.Random(0).choices(range(last + 1), k=JUMPS)
    first, sharp = zip(*(page.evaluate(MOVE, stop) for stop in stops), strict=True)
    page.evaluate(MOVE, 19)
    page.locator("input[type=range]").first.dispatch_event("change")
    return {
        "One step of the rank": statistics.median(steps),
        "A step in every frame": sweep,
        "A jump, to a right picture": statistics.median(first),
        "The slowest jump, to a right picture": max(first),
        "A jump, to a sharp picture": statistics.median(sharp),
        "The slowest jump, to a sharp picture": max(sharp),
    }


def baseline(browser: Browser, paths: list[Path]) -> tuple[float, float]:
    """Milliseconds for a move of its slider, and for an upload."""
    with plain_server("baseline_page.py") as running:
        page = projector_page(browser)
        page.goto(running.address)
        page.wait_for_function(BASELINE_SHOWS.format("sample at rank 20"))
        moves, uploads = [], []
        for rank in range(21, 29):
            page.evaluate(STOPWATCH, ["keydown", BASELINE_SHOWS.format(f"sample at rank {rank}")])
            page.get_by_role("slider").press("ArrowRight")
            moves.append(elapsed(page))
        for path in paths:
            shown = BASELINE_SHOWS.replace("=== '{}'", f".startsWith('{path.name}')")
            page.evaluate(STOPWATCH, ["change", shown])
            page.locator("input[type=file]").set_input_files(path)
            uploads.append(elapsed(page))
        page.context.close()
    return statistics.median(moves[1:]), statistics.median(uploads[1:])


def watch_for_new_picture(page: Page, event: str) -> None:
    curves = "document.querySelector('[data-figure=curves]').innerHTML"
    page.evaluate(f"void (window.before = [{CANVAS}.picture, {curves}])")
    page.evaluate(STOPWATCH, [event, f"{CANVAS}.picture !== before[0] && {curves} !== before[1]"])


def elapsed(page: Page) -> float:
    taken = float(page.evaluate("window.stopwatch"))
    rest(page)
    return taken


def rest(page: Page, milliseconds: int = 1000) -> None:
    """Lets the layers that follow arrive, and the browser store its sums."""
    page.wait_for_function(f"({CANVAS}?.complete ?? 'true') === 'true'")
    page.wait_for_timeout(milliseconds)


def jpeg(width: int, height: int, quality: int = 92) -> bytes:
    photo(width, height).save(file := io.BytesIO(), "JPEG", quality=quality)
    return file.getvalue()


def three_exact_svds(data: bytes) -> float:
    pixels, start = read_image(data), time.perf_counter()
    for channel in range(3):
        np.linalg.svd(pixels[..., channel].astype(float), full_matrices=False)
    return 1000 * (time.perf_counter() - start)


def at_scale(megapixels: int) -> list[object]:
    """Measured in a fresh process, whose memory is all this work's."""
    width = round((megapixels * 1e6 * 4 / 3) ** 0.5)
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as fresh:
        return [megapixels, *fresh.submit(full_size, jpeg(width, width * 3 // 4)).result()]


def full_size(data: bytes) -> tuple[float, float]:
    times = []
    with memory_samples(os.getpid()) as samples:
        for _ in range(3):
            start = time.perf_counter()
            compute_leading_layers(read_image(data), "rgb", 100)
            times.append(1000 * (time.perf_counter() - start))
    return statistics.median(times), max(samples) - samples[0]
