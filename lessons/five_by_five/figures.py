"""The data that each figure draws."""

from fractions import Fraction

import numpy as np
from numpy.typing import NDArray

from core.charts.marks import Arrow, Axis, Bars, Chart, Dots, Line, Mark, Note, Rule
from core.exact import five_by_five
from core.exact.five_by_five import Lean
from core.exact.randomized import WorkedRun, householder_basis, worked_run
from core.exact.surds import convert_entries, fractions
from core.palette import Role
from core.roundoff import remove_roundoff
from core.typed.matrices import Rows
from lessons.shared.cache import cached, drawing
from lessons.shared.figures import Frame
from lessons.shared.notation import number, subscript
from lessons.shared.panels import Cells, decimals
from lessons.shared.split import split_bars
from lessons.shared.text import label
from lessons.shared.working import Lit, captioned, nonzero

from . import stages
from .settings import LEAN, POWER

BEST = five_by_five.example().least
GAUSSIAN_DRAWS = 500
ERROR_LIMITS = (0, 20)
STOPS_A_UNIT = 4
STOPS_BESIDE_JUMP = (np.floor(100 * five_by_five.jump()) + np.arange(2)) / 100


@cached
def example(t: float = LEAN.default, power_steps: int = 0) -> WorkedRun:
    return five_by_five.example(Fraction(str(t)), power_steps)


@cached
def own_run(A: Rows, omega: Rows, rank: int, power_steps: int) -> WorkedRun:
    """Ω and k are fitted to A, so that A can be given a new size first."""
    fitted = five_by_five.with_rows(convert_entries(omega), len(A[0]))
    return worked_run(convert_entries(A), fitted, min(rank, len(A), len(A[0])), power_steps)


@cached
def gaussian_mean() -> float:
    return float(five_by_five.gaussian_totals(GAUSSIAN_DRAWS).mean())


@drawing
def walk() -> object:
    return stages.sheets(example(), "example", verdict=False)


@drawing
def errors() -> object:
    return [captioned(stages.errors(example()), "")]


@drawing
def own_walk(A: Rows, omega: Rows, rank: int, power_steps: int) -> object:
    return stages.sheets(own_run(A, omega, rank, power_steps), "any", verdict=True)


@drawing
def leaning() -> object:
    stops = np.union1d(np.arange(LEAN.high * STOPS_A_UNIT + 1) / STOPS_A_UNIT, STOPS_BESIDE_JUMP)
    runs = [five_by_five.lean(float(t)) for t in stops]
    outside, total = np.array([(run.split.outside, run.split.total) for run in runs]).T
    history: list[Mark] = [
        Line(stops, total, "randomized", label=label("split.total")),
        Line(stops, outside, "outside", label=label("split.outside"), dashed=True),
        Rule(y=float(BEST), role="exact"),
    ]

    def frame(run: Lean) -> Frame:
        now = Dots(
            [run.t, run.t], [run.split.total, run.split.outside], "ink", shape="ring", size=6
        )
        errors = Axis(label("split.axis"), ERROR_LIMITS)
        against_t = Chart(Axis("t", (-0.5, LEAN.high + 0.5)), errors, [*history, now])
        sigma = number(run.row_lengths[0], 5)  # beside the jump, four digits would read 2.000
        story = "dropped" if run.dropped else "kept" if run.t else "perfect"
        return Frame(
            [_plane(run), split_bars(run.split, ERROR_LIMITS[1], float(BEST)), against_t],
            stop=run.t,
            below=[_rows_of_b(run), _answer(run)],
            caption=label(f"lean.{story}", angle=number(run.degrees, 3), sigma=sigma),
        )

    return [frame(run) for run in runs]


@drawing
def powering(t: float) -> object:
    def frame(q: int) -> Frame:
        run, exact, weights = five_by_five.lean(t, q), example(t, q), five_by_five.weights(q)
        directions = Axis(label("power.direction"), names=[f"e{subscript(j)}" for j in range(1, 6)])
        bars = Bars(
            np.arange(5),
            100 * weights,
            "sigma",
            texts=[number(100 * w, 3 if w > 0.001 else 1) for w in weights],
        )
        shares = Chart(directions, Axis(label("power.weight"), (0, 115)), [bars], weight=1.2)
        readouts = {
            label("power.angle"): f"{number(run.degrees, 3)}°",
            label("power.excess"): number(float(exact.total - BEST), 3),
            label("power.passes"): str(2 * q + 2),
        }
        return Frame(
            [shares, _plane(run), split_bars(run.split, ERROR_LIMITS[1], float(BEST))],
            stop=q,
            readouts=readouts,
        )

    return [frame(q) for q in range(POWER.high + 1)]


@drawing
def repeated_sample() -> object:
    def frame(nudge: Fraction) -> Frame:
        run = worked_run(fractions(np.eye(3)), fractions([[1, 1], [0, nudge], [0, 0]]), 2)
        r = run.Q.shape[1]
        invented: Lit = [(i, j, "accent") for i in range(3) for j in range(r, 2)]
        panels = [
            Cells(decimals(run.Y.astype(float)), "Y = I₃Ω", lit=[(1, 1, "ink")], entry_width=5),
            Cells(decimals(run.Q.astype(float)), "Q"),
            Cells(decimals(run.answer.astype(float)), "Â", role="randomized"),
            Cells(decimals(householder_basis(run.Y)), "numpy.linalg.qr(Y)", lit=invented),
        ]
        caption = label(f"repeated.rank{r}", error=float(run.total))
        return Frame(panels, stop=float(nudge), caption=caption)

    return [frame(Fraction(x)) for x in ("0", "0.001", "0.01", "0.1", "0.25", "0.5", "1")]


def _plane(run: Lean) -> Chart:
    x, y = run.direction
    marks: list[Mark] = [
        Line([x * x, 1], [x * y, 0], "outside", width=3.5, label=label("lean.missed")),
        Arrow(1, 0, "exact", text="e₁"),
        Arrow(0, 1, "muted", text="e₅"),
        Arrow(x, y, "randomized"),
        Note(1.1 * x, 1.1 * y + 0.18, "q₁", "randomized"),
    ]
    across, up = (Axis(label("lean.along", axis=name), (-0.15, 1.3)) for name in ("e₁", "e₅"))
    return Chart(across, up, marks, equal=True)


def _rows_of_b(run: Lean) -> Chart:
    lengths = run.row_lengths

    def bars(rows: NDArray[np.intp], role: Role, name: str) -> Bars:
        texts = [number(length) for length in lengths[rows]]
        return Bars(rows, lengths[rows], role, label=label(name), texts=texts)

    order = np.argsort(-lengths, kind="stable")
    kept, cut = order[: five_by_five.RANK], order[five_by_five.RANK :]
    marks = [bars(kept, "sigma", "lean.keep"), bars(cut, "inside", "lean.cut")]
    directions = Axis(label("lean.columns"), names=["q₁", "q₂ = e₂", "q₃ = e₃", "q₄ = e₄"])
    return Chart(directions, Axis(label("lean.sigma"), (0, 5.2)), marks, weight=2)


def _answer(run: Lean) -> Cells:
    answer = remove_roundoff(run.answer)
    lit = nonzero(answer, "randomized")
    return Cells(decimals(answer), "Â₂", role="randomized", lit=lit, entry_width=7, weight=0.3)
