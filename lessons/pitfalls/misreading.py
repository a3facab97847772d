"""The figures of faults in the data, in the call, or in reading its answer."""

from dataclasses import replace

import numpy as np

from core.charts.marks import Axis, Chart, Dots, Line, Mark, Note
from core.charts.three_curves import curve_charts
from core.checks import Array
from core.pitfalls import contagion, memory, perturbation, signs, units
from core.roundoff import remove_roundoff
from lessons.shared.cache import drawing
from lessons.shared.figures import Frame
from lessons.shared.notation import number, percent, subscript
from lessons.shared.panels import Cells, decimals
from lessons.shared.text import label
from lessons.shared.visit import visit

from .settings import REFLECTIONS

SOUND_ENTRY = 3.0
BAD_ENTRIES = {"missing": np.nan, "infinite": np.inf}
SIGNS_EXAMPLE = np.array([[10.0, 20], [-3, 4]])
SHAKE = 0.02
SECONDS = (0.001, 0.003, 0.01, 0.03, 0.1, 0.2, 0.35, 0.5, 0.65, 0.8, 0.9, 0.95, 0.98, 0.99, 1)
COLUMNS = 20
HEIGHTS = (20, 30, 50, 100, 200, 500, 1000, 2000, 5000, 10_000, 20_000, 50_000, 100_000)
OFFSETS = (0, 1, 2, 5, 10, 20, 50, 100)
FACTORS = (1, 3, 10, 20, 50, 100, 300, 1000)


@drawing
def spreading(bad_entry: str) -> list[Frame]:
    clean, spoiled = (
        contagion.reflected_unchecked(contagion.spoiled(entry), REFLECTIONS.high)
        for entry in (SOUND_ENTRY, BAD_ENTRIES[bad_entry])
    )
    frames = []
    for moves, (good, bad) in enumerate(zip(clean, spoiled, strict=True)):
        lost = np.argwhere(~np.isfinite(bad)).tolist()
        rows = [["?" if np.isnan(x) else number(x, 2) for x in row] for row in remove_roundoff(bad)]
        panels = [
            Cells(decimals(remove_roundoff(good), 2), label("spread.clean"), entry_width=6),
            Cells(
                rows,
                label("spread.spoiled"),
                lit=[(i, j, "accent") for i, j in lost],
                entry_width=6,
            ),
        ]
        caption = label(f"spread.after{moves}", lost=len(lost), all=bad.size)
        frames.append(Frame(panels, stop=moves, caption=caption))
    return frames


@drawing
def unpaired(*reverse: bool) -> Frame:
    A = SIGNS_EXAMPLE
    svd = signs.unpaired_svd(A, reverse)
    wrong = signs.mismatched(A, svd)
    entries = [(i, j) for i in range(2) for j in range(2)]
    panels = [
        Cells(
            decimals(svd.U), "U", role="u", lit=[(i, j, "accent") for i, j in entries if j in wrong]
        ),
        Cells(decimals(np.diag(svd.s)), "Σ", role="sigma"),
        Cells(decimals(svd.Vt), "Vᵀ", role="v"),
        Cells(decimals(svd.reconstruct()), "UΣVᵀ", role="accent" if wrong else "ink"),
        Cells(decimals(A), "A"),
    ]
    index = subscript(wrong[0] + 1) if wrong else ""
    return Frame(panels, caption=label(f"signs.wrong{len(wrong)}", i=index))


@drawing
def shaking() -> list[Frame]:
    edge = (-1.3 * SHAKE, 1.3 * SHAKE)
    corners = SHAKE * np.array([[-1, 1, 1, -1], [-1, -1, 1, 1]])
    weyl = Line(corners[0], corners[1], "muted", filled=True, dashed=True, width=1.5, label="±‖E‖₂")
    frames = []
    for second in SECONDS:
        shaken = perturbation.shake(second, SHAKE)
        values = Chart(
            Axis(label("shake.first"), edge),
            Axis(label("shake.second"), edge),
            [weyl, Dots(shaken.moves[:, 0], shaken.moves[:, 1], "sigma", size=3.5, opacity=0.8)],
            title=label("shake.values"),
            equal=True,
        )
        x, y = (_spokes(part) for part in shaken.directions.T)
        vectors = Chart(
            Axis("x₁", (-1.1, 1.1)),
            Axis("x₂", (-1.1, 1.1)),
            [Line(x, y, "v", width=0.8)],
            title=label("shake.vectors"),
            equal=True,
        )
        readouts = {
            label("shake.condition"): number(1 / second, 3),
            label("shake.move"): number(shaken.largest_move, 3),
            label("shake.relative"): percent(shaken.largest_second_move / second, 2),
            label("shake.turn"): f"{number(shaken.largest_turn, 2)}°",
        }
        frames.append(Frame([values, vectors], stop=second, readouts=readouts))
    return frames


@drawing
def sizes() -> list[Frame]:
    full, thin = ([memory.megabytes(m, COLUMNS, full=f) for m in HEIGHTS] for f in (True, False))
    lines = [
        Line(HEIGHTS, full, "accent", dashed=True, label=label("memory.full")),
        Line(HEIGHTS, thin, "u", label=label("memory.thin")),
    ]
    frames = []
    for m, large, small in zip(HEIGHTS, full, thin, strict=True):
        marks: list[Mark] = [
            Line([0, m, m, 0], [0, 0, m, m], "accent", filled=True, dashed=True, width=1.5),
            Line([0, COLUMNS, COLUMNS, 0], [0, 0, m, m], "u", filled=True),
            Note((m + COLUMNS) / 2, m / 2, label("memory.unused") * (m > 2 * COLUMNS), "accent"),
        ]
        span = (-0.03 * m, 1.03 * m)
        shape = Chart(
            Axis(label("memory.column"), (span[0], 1.12 * m)),
            Axis(label("memory.row"), span[::-1]),
            marks,
            title=label("memory.shape"),
        )
        growth = Chart(
            Axis(label("control.rows"), log=True),
            Axis("MB", log=True),
            [*lines, Dots([m], [large], "accent", size=6), Dots([m], [small], "u", size=6)],
            weight=1.6,
        )
        readouts = {
            label("memory.full"): f"{number(large, 2)} MB",
            label("memory.thin"): f"{number(small, 2)} MB",
        }
        frames.append(Frame([shape, growth], stop=m, readouts=readouts))
    return frames


@drawing
def recorded(fault: str, remedy: str) -> list[Frame]:
    limits = ((0.1, 1e5), (0.0, 103.0), (-3.0, 100.0))
    frames = []
    for stop, (offset, factor) in enumerate(zip(OFFSETS, FACTORS, strict=True)):
        if fault == "offset":
            name, curves = f"+ {offset}", units.recorded_curves(offset=offset, remedy=remedy)
        else:
            name, curves = f"× {factor}", units.recorded_curves(factor=factor, remedy=remedy)
        rank = curves.rank_for_energy(0.95)
        charts = curve_charts(curves, rank=rank, language=visit().language)
        steady = [replace(c, y=replace(c.y, limits=y)) for c, y in zip(charts, limits, strict=True)]
        readouts = {
            label("units.first"): percent(curves.energy[1], 4),
            label("units.rank"): str(rank),
        }
        frames.append(Frame(steady, stop=stop, name=name, readouts=readouts))
    return frames


def _spokes(ends: Array) -> Array:
    """Lines through the origin as one polyline, broken between them."""
    return np.column_stack([-ends, ends, np.full(len(ends), np.nan)]).ravel()
