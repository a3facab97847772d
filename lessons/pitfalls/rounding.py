"""The figures of what rounding does."""

from collections.abc import Sequence

import numpy as np

from core import exact_svd
from core.charts.marks import Axis, Bars, Chart, Dots, Line, Mark, Rule
from core.formatting import format_equation
from core.palette import Role
from core.pitfalls import digits, power_steps, tolerance
from core.pitfalls.digits import SMALL_NUMBERS, Digits
from lessons.shared.cache import drawing
from lessons.shared.figures import Frame
from lessons.shared.notation import number, subscript
from lessons.shared.panels import Cells, decimals
from lessons.shared.text import label

from .settings import POWER_STEPS, TOLERANCE

ROUTES: dict[str, Role] = {"sound": "exact", "unsound": "accent"}
LOWEST_DRAWN = 3e-19


@drawing
def squaring(precision: str) -> object:
    rows = [["1"] * 3, *(["μ" if i == j else "0" for j in range(3)] for i in range(3))]
    results = [digits.squaring(mu, precision) for mu in SMALL_NUMBERS]
    return _digits("mu", results) | {"matrix": Cells(rows, "A")}


@drawing
def cancellation() -> object:
    return _digits("delta", [digits.cancellation(delta) for delta in SMALL_NUMBERS])


@drawing
def power(kind: str) -> list[Frame]:
    steps = np.arange(POWER_STEPS.high + 1)
    outcomes = [power_steps.with_and_without(kind, int(q)) for q in steps]
    excess = np.array([[outcome.excess for outcome in pair] for pair in outcomes])
    j = np.arange(1, power_steps.RANK + 1)
    truth = power_steps.true_values(kind)[j - 1]
    index = Axis(label("chart.index"), (0.5, power_steps.RANK + 0.5), whole=True)
    values = Axis(label("power.share"), (0, 110))
    careful, careless = label("power.sound"), label("power.unsound")
    lines = [
        Line(steps, excess[:, 0], "randomized", dotted=True, label=careful),
        Line(steps, excess[:, 1], "muted", dotted=True, dashed=True, label=careless),
    ]
    frames = []
    for q, (good, bad) in enumerate(outcomes):
        found = [
            Bars(j - 0.2, 100 * good.values / truth, "randomized", width=0.36, label=careful),
            Bars(j + 0.2, 100 * bad.values / truth, "muted", width=0.36, label=careless),
        ]
        charts = [
            Chart(index, values, found),
            Chart(
                Axis(label("control.power_steps"), whole=True),
                Axis(label("power.excess"), (0.5, 1e4), log=True),
                [*lines, Rule(x=q, role="ink")],
            ),
        ]
        readouts = {
            label("power.readout", way=careful): number(good.excess),
            label("power.readout", way=careless): number(bad.excess),
        }
        frames.append(Frame(charts, stop=q, readouts=readouts))
    return frames


@drawing
def threshold(noise: float) -> list[Frame]:
    A = tolerance.one_to_nine(noise)
    s = exact_svd(A).s
    shares, places = np.maximum(s / s[0], LOWEST_DRAWN), np.arange(len(s))
    symbols = [f"σ{subscript(j + 1)}" for j in range(len(s))]
    names = Axis(label("rank.which"), names=symbols)
    caption = ", ".join(format_equation(name, x, 3) for name, x in zip(symbols, s, strict=True))
    matrix = Cells(decimals(A, 5), "A", weight=0.05)
    usual = Rule(y=tolerance.usual_tolerance(A), text=label("rank.usual"), along=0)
    frames = []
    for power_of_ten in np.arange(TOLERANCE.low, TOLERANCE.high + 0.1, 0.5):
        share = 10**power_of_ten
        decision = tolerance.decide(A, share)
        k = decision.rank
        marks: list[Mark] = [
            usual,
            Line([-1, 3], [share, share], "accent", label=label("control.tolerance")),
            Dots(places[:k], shares[:k], "sigma", size=7, label=label("rank.kept")),
            Dots(places[k:], shares[k:], "muted", shape="cross", size=6, label=label("rank.zero")),
        ]
        chart = Chart(names, Axis("σ / σ₁", (LOWEST_DRAWN / 3, 20), log=True), marks)
        readouts = {
            label("rank.rank"): str(k),
            label("rank.norm"): number(decision.inverse_norm, 3),
        }
        frames.append(
            Frame(
                [matrix, chart],
                stop=power_of_ten,
                name=number(share, 1),
                readouts=readouts,
                caption=caption,
            )
        )
    return frames


def _digits(name: str, results: Sequence[dict[str, Digits]]) -> dict[str, object]:
    sizes = np.array(SMALL_NUMBERS, dtype=float)
    correct = {route: [result[route].correct for result in results] for route in ROUTES}
    chart = Chart(
        Axis(label(f"{name}.axis"), (1.5, sizes[-1] / 2), log=True),
        Axis(label("chart.correct"), (-0.8, 17), whole=True),
        [
            Line(
                sizes,
                counts,
                ROUTES[route],
                dashed=route == "unsound",
                label=label(f"{name}.by_{route}"),
            )
            for route, counts in correct.items()
        ],
    )
    stops = []
    for i, (size, result) in enumerate(zip(sizes, results, strict=True)):
        counts = {route: correct[route][i] for route in ROUTES}
        dots = [Dots([size], [counts[route]], role, size=6) for route, role in ROUTES.items()]
        verdict = "some" if counts["unsound"] else "none"
        stops.append(
            {
                "stop": i,
                "name": number(size, 2),
                "rows": [(label(f"{name}.{row}"), value) for row, value in result.items()],
                "marks": [Rule(x=size, role="ink"), *dots],
                "caption": label(f"{name}.{verdict}", **counts),
            }
        )
    return {"label": label(f"control.{name}"), "chart": chart, "stops": stops}
