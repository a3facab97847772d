"""Putting a live figure on the page. Python computes; the browser draws."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Any

from core.charts.three_curves import curve_charts
from core.svd.curves import Curves

from .browser import mount
from .packing import Packed, pack
from .panels import Panel
from .settings import Real, Setting, Whole
from .text import label, label_group
from .visit import visit, widget_key


@dataclass(frozen=True, eq=False)
class Frame:
    """What a flipbook shows at one stop of its slider."""

    panels: Sequence[Panel]
    _: KW_ONLY
    stop: float = 0
    name: str = ""  # the slider's reading, where the bare number will not do
    below: Sequence[Panel] = ()  # a second, lower row
    readouts: Mapping[str, str] = field(default_factory=dict)
    caption: str = ""


def figure(module: str, data: object = None, /, key: str = "", **settings: Setting[Any]) -> None:
    """The figure ``assets/figures/<folder>/<name>.js``, with the labels of ``[figure.<name>]``.

    It and every other figure given the same setting move together, without waiting for Python.
    """
    _mount(module, data, key or module, settings)


def flipbook(
    frames: Sequence[Frame] | Packed,
    setting: Whole | Real,
    *,
    height: int = 320,
    below_height: int = 200,
    slider: bool = True,
    play: bool = False,
    key: str = "",
) -> None:
    """Frames in ascending order of ``stop``. The one nearest to the setting is shown."""
    options = {"slider": slider and label(f"control.{setting.name}"), "play": play}
    key = key or f"flipbook-{setting.name}"
    _mount("flipbook", frames, key, {"stop": setting}, heights=[height, below_height], **options)


def poster_flipbook(
    draw: Callable[[Sequence[int]], Sequence[Frame]],
    stops: Sequence[int],
    setting: Whole,
    name: str,
    *,
    height: int = 320,
    below_height: int = 200,
    play: bool = False,
) -> None:
    """A costly ``flipbook``: the frame in view goes ahead, and the others follow as a parcel.

    ``draw`` makes the frames at some stops, and ``name`` must tell apart all that they depend on.
    """
    (frame,) = draw([min(stops, key=lambda stop: abs(stop - setting.peek()))])
    parcel = offer_parcel(setting.name, name, visit().language, lambda: draw(stops))
    data = {"frame": frame, "stops": list(stops), "parcel": parcel}
    options = {"slider": label(f"control.{setting.name}"), "play": play}
    key = f"poster-{setting.name}"
    _mount("poster", data, key, {"stop": setting}, heights=[height, below_height], **options)


def still(
    frame: Frame | Packed, *, height: int = 320, below_height: int = 200, key: str = "still"
) -> None:
    _mount("flipbook", frame, key, {}, heights=[height, below_height])


def deferred(draw: Callable[[], Frame | Packed], height: int, below_height: int = 0) -> None:
    """A ``still`` that is costly to make or to send, and so waits until it can be seen."""
    now = visit()
    seen = now.step in now.steps.watched
    if not seen:
        now.steps.behind.add(now.step)
    _mount("flipbook", draw() if seen else None, "deferred", {}, heights=[height, below_height])


def three_curves(
    exact: Curves | None,
    randomized: Curves | None = None,
    *,
    rank: Whole | int | None = None,
    slider: bool = False,
    height: int = 220,
    key: str = "curves",
) -> None:
    """Decay, energy and error. A rank that is a setting can be dragged along the curves."""
    language = visit().language
    if not isinstance(rank, Whole):
        charts = curve_charts(exact, randomized, rank=rank, language=language)
        still(Frame(charts), height=height, key=key)
        return
    charts = curve_charts(exact, randomized, language=language)
    options = {"slider": slider, "height": height, "ranks": [rank.low, rank.high]}
    _mount("curves", charts, key, {"rank": rank}, **options)


def offer_parcel(group: str, owner: str, part: str, make: Callable[[], object]) -> str:
    """Data that a figure may ask for after its first paint. Equal names must mean equal data.

    The group's parcels for any other owner are let go, since they may hold an upload.
    """
    parcels, prefix = visit().parcels, f"{group}/{owner}/"
    for name in [n for n in parcels if n.startswith(f"{group}/") and not n.startswith(prefix)]:
        del parcels[name]
    parcels[prefix + part] = make
    return prefix + part


def _mount(
    module: str, data: object, key: str, settings: Mapping[str, Setting[Any]], **options: object
) -> None:
    for setting in settings.values():
        setting.peek()  # fails if the lesson does not list it
    setup = {
        "lesson": visit().slug,
        "words": label_group("kit") | label_group(f"figure.{module.rpartition('/')[2]}"),
        "settings": {role: setting.name for role, setting in settings.items()},
        "options": options,
    }
    mount(widget_key(key), pack(data).wrapped(module=module, setup=setup))
