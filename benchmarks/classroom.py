"""A class on the Image compression page: all join at once and click, and some upload photos."""

import asyncio
import io
import random
import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field

import numpy as np
from streamlit.proto.WidgetStates_pb2 import WidgetState

from .harness import megabytes, memory_samples, plain_server, print_table
from .photos import photo
from .protocol import Visitor
from .running import Server, server

JOINING_SECONDS, CLICK_SECONDS, CLASS_SECONDS = 10, 5, 45
LEAVING_SECONDS = 75
UPLOADERS = 10
IN_VIEW = ("drag", "layers")  # the steps on or near the first screen
CLASS_SIZES = (60, 80, 100, 130, 160, 200)
BASELINE_SIZES = (60, 10, 5)
Click = Callable[[Visitor, random.Random], Awaitable[float]]


@dataclass
class Record:
    joins: list[float] = field(default_factory=list)
    clicks: list[float] = field(default_factory=list)
    uploads: list[float] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)
    peak: float = 0

    @property
    def holds(self) -> bool:
        return not self.errors and percentile(self.clicks, 95) < 1 and self.peak < 2000

    def row(self) -> list[object]:
        times = [percentile(self.clicks, 50), percentile(self.clicks, 95)]
        times += [percentile(self.joins, 95), percentile(self.uploads, 100)]
        return [len(self.clicks), *times, len(self.errors), self.peak, self.holds]


async def click_lesson(visitor: Visitor, rng: random.Random) -> float:
    """Lets go of the rank slider, or chooses a colour mode."""
    if rng.random() < 0.5:
        return await visitor.tell_frame(values={"rank": rng.randint(1, 200)})
    modes, fragment = next(visitor.widgets("button_group"))
    state = WidgetState(id=modes.id)
    state.string_array_value.data.append(rng.choice(modes.options).content)
    return await visitor.change(state, fragment) + await visitor.catch_up()


async def click_baseline(visitor: Visitor, rng: random.Random) -> float:
    slider, fragment = next(visitor.widgets("slider"))
    state = WidgetState(id=slider.id)
    state.double_array_value.data.append(rng.randint(1, 200))
    return await visitor.change(state, fragment)


async def attend(visitor: Visitor, click: Click, seed: int, file: bytes, record: Record) -> None:
    rng, end = random.Random(seed), time.monotonic() + CLASS_SECONDS
    upload_at = time.monotonic() + JOINING_SECONDS + rng.uniform(0, 10)
    await asyncio.sleep(rng.uniform(0, JOINING_SECONDS))
    try:
        record.joins.append(await visitor.join())
        while time.monotonic() < end:
            next_click = time.monotonic() + CLICK_SECONDS
            # Between clicks a browser fetches the picture's other layers.
            for name in visitor.missing_parcels():
                if time.monotonic() < next_click:
                    visitor.parcels.add(name)
                    await visitor.tell_frame(parcel=name)
            await asyncio.sleep(next_click - time.monotonic())
            if file and time.monotonic() > upload_at:
                record.uploads.append(await visitor.upload("photo.jpg", file))
                file = b""
            else:
                record.clicks.append(await click(visitor, rng))
        await visitor.socket.close()
    except Exception as error:
        record.errors.append(repr(error))
    record.errors += visitor.errors


def hold_class(running: Server, page: str, click: Click, size: int, files: list[bytes]) -> Record:
    async def everyone() -> None:
        await (teacher := Visitor(running.address, page, IN_VIEW)).join()
        await asyncio.sleep(10)
        await teacher.socket.close()
        own = files[: size // 6] + [b""] * size
        visitors = [Visitor(running.address, page, IN_VIEW) for _ in range(size)]
        await asyncio.gather(*(attend(v, click, i, own[i], record) for i, v in enumerate(visitors)))

    record = Record()
    with memory_samples(running.pid) as memory:
        asyncio.run(everyone())
    record.peak = max(memory)
    return record


def phone_photos() -> list[bytes]:
    """Each is different, so that no cache can serve two of them."""
    wide, files = photo(4000 + 10 * UPLOADERS, 3000), []
    for left in range(0, 10 * UPLOADERS, 10):
        wide.crop((left, 0, left + 4000, 3000)).save(file := io.BytesIO(), "JPEG", quality=95)
        files.append(file.getvalue())
    return files


def percentile(values: list[float], share: int) -> float:
    return float(np.percentile(values, share)) if values else float("nan")


def main() -> None:
    files, rows, left = phone_photos(), [], 0.0
    for size in CLASS_SIZES:
        with server() as running:
            record = hold_class(running, "compression", click_lesson, size, files)
            if size == CLASS_SIZES[0]:
                time.sleep(LEAVING_SECONDS)
                left = megabytes(running.pid)
        rows.append(["SVD Lab", size, *record.row()])
        if not record.holds:
            break
    for size in BASELINE_SIZES:
        with plain_server("baseline_page.py") as running:
            record = hold_class(running, "", click_baseline, size, files)
        rows.append(["Plain page", size, *record.row()])
        if record.holds:
            break
    times = ["Median click (s)", "95% of clicks (s)", "95% of joins (s)", "Slowest upload (s)"]
    headings = ["Page", "Learners", "Clicks", *times, "Errors", "Peak memory (MB)", "Holds"]
    print_table("A whole class", headings, rows)
    print(f"\nMemory {LEAVING_SECONDS} s after the class of {CLASS_SIZES[0]} left: {left:.0f} MB")
