"""The figures of Golub and Reinsch's algorithm, move by move."""

from collections.abc import Sequence

import numpy as np

from core import exact_svd
from core.algorithms.golub_reinsch import bidiagonalise, diagonalise
from core.algorithms.recording import Recording, record, record_sweeps
from core.charts.marks import Axis, Bars, Chart, Dots, Line, Mark
from core.checks import Array
from core.palette import Role
from core.pitfalls.greedy import clear_whole_lines
from lessons.shared.cache import drawing
from lessons.shared.figures import Frame
from lessons.shared.notation import number, subscript
from lessons.shared.panels import Cells
from lessons.shared.text import label

from .settings import PUBLISHED_SQUARES

MOST_SWEEPS = 14
SMALLEST_DRAWN = 1e-17  # as a share of the largest entry
LINE_ROLES: tuple[Role, ...] = ("muted", "outside", "inside", "exact", "rival")


@drawing
def whole_run(A: Array) -> object:
    run, s = record(A, diagonalise), exact_svd(A).s
    places = list(range(len(s)))
    targets = Dots(
        places, s.tolist(), "ink", shape="ring", size=7, label=label("chart.lapack_values")
    )
    chart = Chart(
        Axis(label("chart.by_size"), names=[str(j + 1) for j in places]),
        Axis(label("chart.size"), (0, 1.15 * (s[0] or 1))),
        [Bars([], [], "exact", label=label("chart.diagonal")), targets],
    )
    marks: list[list[Mark]] = [
        [Bars(places, sizes, "exact", width=0.5), targets] for sizes in run.diagonals
    ]
    readouts = [
        {label("readout.zeros"): str(zeros), label("readout.drift"): number(drift, 1)}
        for zeros, drift in zip(run.zeros, run.drift, strict=True)
    ]
    return _drawn(run, chart, marks, readouts, _captions(run, _describe_start(A)))


@drawing
def reflections(A: Array, plan: str) -> object:
    runs = {"greedy": record(A, clear_whole_lines), "patient": record(A, bidiagonalise)}
    roles: dict[str, Role] = {"greedy": "accent", "patient": "exact"}
    lines = [
        Line(
            np.arange(len(run.states)),
            np.array(run.zeros),
            roles[name],
            label=label(f"option.plan.{name}"),
            dashed=name == "greedy",
            dotted=True,
        )
        for name, run in runs.items()
    ]
    chart = Chart(
        Axis(label("chart.reflections"), whole=True), Axis(label("chart.zeros"), whole=True), lines
    )
    run = runs[plan]
    marks = [[Dots([i], [zeros], shape="ring", size=8)] for i, zeros in enumerate(run.zeros)]
    captions = _captions(run, _describe_start(A))
    if plan == "greedy":
        for i, move in enumerate(run.moves[1:], start=2):
            captions[i] = label(f"move.undone_{move.side}") if run.strays[i].any() else captions[i]
    readouts = [{label("readout.zeros"): str(zeros)} for zeros in run.zeros]
    return _drawn(run, chart, marks, readouts, captions)


@drawing
def chase(A: Array, shifted: bool) -> object:
    run = record_sweeps(A, shifted=shifted, most_sweeps=MOST_SWEEPS)
    ends, largest, above = run.sweep_ends, run.largest, run.superdiagonals
    heights = np.maximum(above, SMALLEST_DRAWN * largest)
    # A line ends with the sweep that makes its entry vanish.
    heights[1:][above[:-1] < 1e-15 * largest] = np.nan

    def lines(count: int) -> list[Mark]:
        return [
            Line(np.arange(count), y[:count], role, dotted=True, label=_entry(i, i + 1))
            for i, (y, role) in enumerate(zip(heights.T, LINE_ROLES, strict=False))
        ]

    chart = Chart(
        Axis(label("chart.sweeps"), (-0.3, MOST_SWEEPS + 0.3), whole=True),
        Axis(label("chart.size"), (SMALLEST_DRAWN * largest / 5, 5 * largest), log=True),
        [*(Line(np.arange(len(y)), y, "faint") for y in heights.T), *lines(1)],
    )
    overlays = [lines(count + 1) for count in range(len(ends))]
    shown = np.searchsorted(ends, range(len(run.states)), side="right") - 1
    readouts = [
        {label("readout.sweeps"): str(sweeps), label("readout.found"): str(settled.sum())}
        for sweeps, settled in zip(run.sweeps, run.settled, strict=True)
    ]
    captions = _captions(run, label("move.bidiagonal"), shifted)
    if run.first_within(diagonals=1) is None:
        captions[-1] = label("move.gave_up", sweeps=run.sweeps[-1])
    return _drawn(run, chart, overlays, readouts, captions, shown.tolist())


def published_table(ours: Array, lapack: Array) -> Frame:
    rows = [
        [f"√{square}" if square else "0", *(number(sigma, 11 if square else 2) for sigma in found)]
        for square, *found in zip(PUBLISHED_SQUARES, ours, lapack, strict=True)
    ]
    names = [f"σ{subscript(j + 1)}" for j in range(len(rows))]
    sources = [label("chart.published"), label("chart.ours"), "LAPACK"]
    return Frame([Cells(rows, "", row_names=names, column_names=sources)])


def _drawn(
    run: Recording,
    chart: Chart,
    overlays: Sequence[Sequence[Mark]],
    readouts: Sequence[dict[str, str]],
    captions: Sequence[str],
    shown: Sequence[int] = (),
) -> object:
    """Each state has an overlay of its own, unless ``shown`` says which."""
    trails: list[tuple[tuple[int, int], ...]] = [()]
    for move in run.moves:
        trails.append(trails[-1] + move.cleared if move.purpose == "chase" else ())
    scenes = zip(captions, shown or range(len(overlays)), readouts, trails, strict=True)
    return {
        "states": run.states,
        "strays": run.strays,
        "settled": run.settled,
        "moves": run.moves,
        "largest": run.largest,
        "chart": chart,
        "overlays": overlays,
        "scenes": [
            {"caption": caption, "overlay": overlay, "readouts": readout, "trail": trail}
            for caption, overlay, readout, trail in scenes
        ],
    }


def _describe_start(A: Array) -> str:
    return label("move.start" if len(A) >= A.shape[1] else "move.start_wide")


def _captions(run: Recording, opening: str, shifted: bool = True) -> list[str]:
    captions, ends = [opening], run.sweep_ends
    for index, move in enumerate(run.moves, start=1):
        state = run.states[index]
        if move.purpose == "deflate":
            i, j = move.cleared[0]
            size = number(abs(run.states[index - 1, i, j]), 1)
            captions.append(label("move.deflate", entry=_entry(i, j), size=size))
            continue
        key = f"{move.purpose}_{move.side}"
        if move.purpose == "shift" and not shifted:
            key = "unshifted"
        elif index in ends:
            key = "sweep_end"
        elif move.purpose == "reflect" and not any(
            run.states[index - 1][at] for at in move.cleared
        ):
            key = f"already_clear_{move.side}"
        row, column = move.pivot or (0, 0)
        values = {
            "first": min(move.lines) + 1,
            "last": max(move.lines) + 1,
            "row": row + 1,
            "column": column + 1,
            "pivot": number(state[row, column], 3),
            "sweep": run.sweeps[index],
        }
        captions.append(label(f"move.{key}", **values))
    bidiagonal = run.first_within(diagonals=2)
    if bidiagonal:
        captions[bidiagonal] += label("move.two_diagonals")
    if run.first_within(diagonals=1) is not None:
        captions[-1] = label("move.done")
    return captions


def _entry(i: int, j: int) -> str:
    return f"b{subscript(i + 1)}{subscript(j + 1)}"
