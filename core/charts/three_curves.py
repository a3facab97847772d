"""The decay, energy and error curves as charts."""

from dataclasses import replace

import numpy as np

from ..checks import Array
from ..formatting import format_percent
from ..palette import Role
from ..svd.curves import ENERGY_MARKS, Curves
from ..words import message
from .marks import Axis, Chart, Dots, Line, Mark, Note, Rule

FEW_VALUES = 24
# Past this many values, the ranks that matter would be squeezed against the axis.
LOG_RANKS_FROM = 60
# A rising curve leaves the top left free for the highest mark's name.
MARK_PLACES = (1, 0.8, 0.08)


def curve_charts(
    exact: Curves | None,
    randomized: Curves | None = None,
    *,
    rank: int | None = None,
    language: str = "en",
) -> list[Chart]:
    """The three charts against k = 1, 2, …, with ``rank`` marked if it is given."""
    shown = named_curves(exact, randomized)
    count = max(1, *(len(curves.decay) for curves in shown.values()))
    values = np.concatenate([curves.decay for curves in shown.values()])
    positive = values[values > 0]
    # A logarithmic axis has no zero, so zeros sit on a marked line below the rest.
    zero = float(positive.min()) / 100 if len(positive) else 0.0

    def words(key: str) -> str:
        return message(f"curves.{key}", language)

    def lines(heights: dict[Role, Array]) -> list[Mark]:
        return [
            Line(
                np.arange(1, len(y) + 1),
                y,
                role,
                label=words(role) if randomized else "",
                dashed=role == "randomized",
                dotted=count <= FEW_VALUES,
            )
            for role, y in heights.items()
        ]

    decay = lines({role: np.maximum(c.decay, zero) for role, c in shown.items()})
    if 0 < len(positive) < len(values):
        decay.append(Rule(y=zero, text="σ = 0", along=0))
    energy: list[Mark]
    if any(curves.is_zero for curves in shown.values()):
        energy = [Note((count + 1) / 2, 94, words("no_energy"), "muted")]
    else:
        energy = lines({role: 100 * c.energy[1:] for role, c in shown.items()})
        energy += [
            Rule(y=100 * share, text=format_percent(share), along=along, inline=True)
            for share, along in zip(ENERGY_MARKS, MARK_PLACES, strict=True)
        ]
    error = lines({role: 100 * c.error[1:] for role, c in shown.items()})

    log_ranks = count > LOG_RANKS_FROM
    limits = (0.9, count * 1.1) if log_ranks else (0.5, count + 0.5)
    ranks = Axis(words("rank"), limits, log=log_ranks, whole=True)
    least_energy = min(0.86, *(float(c.energy[:2][-1]) - 0.03 for c in shown.values()))
    most_error = max(float(c.error[:2][-1]) for c in shown.values())
    error_top = 106 * most_error if most_error > 1e-9 else 1.0
    charts = [
        Chart(
            replace(ranks, label=words("index")),
            Axis(words("singular_value"), log=bool(zero)),
            decay,
        ),
        Chart(ranks, Axis(words("energy"), (max(0.0, 100 * least_energy), 101.5)), energy),
        Chart(ranks, Axis(words("error"), (-0.04 * error_top, error_top)), error),
    ]
    return [_with_marker(chart, rank) for chart in charts] if rank else charts


def named_curves(exact: Curves | None, randomized: Curves | None) -> dict[Role, Curves]:
    given: dict[Role, Curves | None] = {"exact": exact, "randomized": randomized}
    return {role: curves for role, curves in given.items() if curves is not None}


def _with_marker(chart: Chart, rank: int) -> Chart:
    rings = [
        Dots([rank], [float(line.y[rank - 1])], line.role, shape="ring", size=7)
        for line in chart.marks
        if isinstance(line, Line) and rank <= len(line.y)
    ]
    return replace(chart, marks=[*chart.marks, Rule(x=rank, role="ink"), *rings])
