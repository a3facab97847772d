"""The figures of the sum for x⁺, of many solutions, of the tolerance, and of a wobble."""

import numpy as np

from core import exact_svd
from core.applications.fitting import FittedLine, linear_model, term_by_term
from core.applications.least_squares import pseudoinverse
from core.applications.sensitivity import solution_family, wobble
from core.charts.marks import Arrow, Axis, Bars, Chart, Dots, Line, Mark
from core.checks import Array
from core.formatting import FormattedNumber
from core.palette import Role
from core.roundoff import remove_roundoff
from lessons.shared.cache import drawing
from lessons.shared.figures import Frame
from lessons.shared.notation import number, percent, subscript
from lessons.shared.panels import Cells, Panel, decimals
from lessons.shared.text import label

from .settings import ANGLE, SHIFT

SINGULAR, RIGHT_SIDE = np.array([[1.0, 2], [2, 4]]), np.array([4, 10.5])
ONE_TO_NINE = np.arange(1.0, 10).reshape(3, 3)
NUDGE = 0.05


@drawing
def terms(points: Array) -> list[Frame]:
    A, b = linear_model(points, 1)
    found, t, ends = term_by_term(A, b), points[:, 0], np.array([-20.0, 20])
    rows = [
        [_listed(along), _listed(sigma), _listed(amount) if sigma else "—", f"({_listed(v)})"]
        for along, sigma, amount, v in zip(
            found.along, found.svd.s, found.amounts, found.svd.Vt, strict=True
        )
    ]
    system = [Cells(decimals(A), "A", weight=0.1), Cells(decimals(b[:, None]), "b", weight=0.1)]

    def frame(k: int) -> Frame:
        line = FittedLine(*found.sums[k])
        misses = np.column_stack([b, line.at(t), np.full_like(b, np.nan)]).ravel()
        marks: list[Mark] = [
            Line(np.repeat(t, 3), misses, "accent", width=1.5),
            Line(ends, line.at(ends), "accent", width=3.5),
            Dots(t, b),
        ]
        table = Cells(
            rows,
            "",
            lit=[(i, j, "accent") for i in range(k) for j in (2, 3)],
            row_names=[f"i = {i + 1}" for i in range(len(rows))],
            column_names=["uᵢᵀb", "σᵢ", "uᵢᵀb / σᵢ", "vᵢ"],
        )
        readouts = {
            "x": f"({_listed(found.sums[k])})",
            label("family.misfit"): _listed(found.misfits[k]),
        }
        chart = Chart(Axis("t", (0, 10)), Axis("y", (-0.5, 8)), marks, weight=4)
        story = "skipped" if k and not found.svd.s[k - 1] else f"after{k}"
        caption = label(f"terms.{story}", i=subscript(k))
        return Frame([*system, chart, table], stop=k, readouts=readouts, caption=caption)

    return [frame(k) for k in range(len(found.sums))]


@drawing
def family() -> list[Frame]:
    shifts = np.arange(SHIFT.low, SHIFT.high + 0.05, 0.1).round(1)
    found = solution_family(SINGULAR, RIGHT_SIDE, shifts)
    ends = solution_family(SINGULAR, RIGHT_SIDE, np.array([-20.0, 20])).solutions
    line = Line(ends[:, 0], ends[:, 1], "muted", label=label("family.line"))
    length = Line(shifts, found.lengths, "accent", label=label("family.length"))
    misfit = Line(shifts, found.misfits, "muted", label=label("family.misfit"), dashed=True)
    directions = [_arrow(v, "v", f"v{'₁₂'[i]}") for i, v in enumerate(found.svd.Vt)]

    def frame(i: int) -> Frame:
        x, shift = found.solutions[i], shifts[i]
        marks: list[Mark] = [line, _arrow(x, "accent", "x" if shift else "x⁺"), *directions]
        here = Dots([shift] * 2, [found.lengths[i], found.misfits[i]], size=6)
        caption = label(
            "family.longer" if shift else "family.shortest",
            x=_listed(x),
            length=number(found.lengths[i], 3),
        )
        panels = [
            Chart(Axis("x₁", (-3.5, 5.5)), Axis("x₂", (-1, 4.5)), marks, equal=True, weight=1.4),
            Chart(
                Axis(label("family.shift")),
                Axis(label("family.size"), (0, 5)),
                [length, misfit, here],
            ),
        ]
        return Frame(panels, stop=shift, caption=caption)

    return [frame(i) for i in range(len(shifts))]


@drawing
def tolerance(invert_all: bool) -> Frame:
    s = exact_svd(ONE_TO_NINE).s
    inverse = pseudoinverse(ONE_TO_NINE, 0 if invert_all else None)
    bars = Bars(np.arange(3), s, "sigma", texts=[number(x, 3 if x > 1 else 1) for x in s])
    index = Axis(label("tolerance.index"), names=["σ₁", "σ₂", "σ₃"])
    shown_inverse = inverse if invert_all else remove_roundoff(inverse)
    panels: list[Panel] = [
        Cells([[number(entry) for entry in row] for row in ONE_TO_NINE], "A", weight=0.4),
        Chart(index, Axis(label("tolerance.computed"), (1e-18, 1e5), log=True), [bars]),
        Cells([[number(entry, 3) for entry in row] for row in shown_inverse], "A⁺"),
    ]
    key = "tolerance.all" if invert_all else "tolerance.usual"
    return Frame(panels, caption=label(key, norm=number(exact_svd(inverse).s[0], 3)))


@drawing
def wobbles(condition: int) -> list[Frame]:
    degrees = np.arange(ANGLE.low, ANGLE.high + 1, 5.0)
    found = wobble(condition, NUDGE, degrees)

    titles = {letter: label(f"wobble.{letter}") for letter in "bx"}
    in_b, in_x, gain = (label(f"wobble.{name}") for name in ("in_b", "in_x", "gain"))

    def side(letter: str, home: Array, moved: Array, i: int, role: Role, axis: Array) -> Chart:
        marks: list[Mark] = [
            Line(moved[:, 0], moved[:, 1], role, filled=True, width=1.5),
            _arrow(home, "muted", ""),
            _arrow(moved[i], "ink", letter),
            _arrow(0.4 * axis, role, f"{role}₂"),
        ]
        x, y = Axis(f"{letter}₁", (-0.6, 1.6)), Axis(f"{letter}₂", (-0.15, 1.55))
        return Chart(x, y, marks, title=titles[letter], equal=True)

    return [
        Frame(
            [
                side("b", found.b, found.nudged, i, "u", found.svd.U[:, 1]),
                side("x", found.x, found.solutions, i, "v", found.svd.Vt[1]),
            ],
            stop=angle,
            name=f"{number(angle)}°",
            readouts={
                in_b: percent(NUDGE),
                in_x: f"{number(100 * change, 3)}%",
                gain: number(change / NUDGE, 3),
                "σ₁, σ₂": ", ".join(map(number, found.svd.s)),
            },
        )
        for i, (angle, change) in enumerate(zip(degrees, found.changes, strict=True))
    ]


def _listed(values: Array) -> FormattedNumber:
    texts = [number(entry, 3) for entry in remove_roundoff(np.atleast_1d(values), scale=1)]
    return FormattedNumber(", ".join(texts), any(text.is_rounded for text in texts))


def _arrow(tip: Array, role: Role, text: str) -> Arrow:
    return Arrow(tip[0], tip[1], role, text=text)
