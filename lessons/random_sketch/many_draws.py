"""The figures of many draws: histograms, sweeps, and the ranks of samples."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from core.charts.marks import Axis, Bars, Chart, Dots, Line, Mark, Rule
from core.checks import Array
from core.errors import InputError
from core.palette import Role
from core.theory import bounds
from core.theory.draws import SAMPLINGS, Sampling, sample_ranks
from lessons.shared.cache import drawing
from lessons.shared.figures import Frame
from lessons.shared.notation import number, percent
from lessons.shared.text import label
from lessons.shared.visit import visit

from .settings import SAMPLES, SWEEP_STEPS
from .trials import (
    DRAWS,
    OVERSAMPLES,
    Source,
    error_ratios,
    observed_errors,
    subject,
    with_an_error,
)

BINS = 60
VALUES_SHOWN = 30
SWEEP_RANK = 10
SWEEP_DRAWS = 40
SWEEP_OVERSAMPLES = (0, 1, 2, 3, 5, 7, 10)
LEAST_EXCESS = 0.001  # percent
RATIO_RESOLUTION = 1e-6  # the errors are differences of energies, and lose digits
IDENTITY_SIZE = 5


@drawing
def luck(source: Source, k: int, batch: int) -> list[Frame]:
    return luck_at(source, k, batch, OVERSAMPLES)


def luck_at(source: Source, k: int, batch: int, stops: Sequence[int]) -> list[Frame]:
    needed = sorted({0, *stops})
    ratios = dict(zip(needed, error_ratios(source, k, needed, batch), strict=True))
    s = subject(source).svd.s[:VALUES_SHOWN]
    top = max(1.1, float(np.quantile(ratios[0], 0.98)))
    # Draws that equal the best fall in the middle of the first bin, whatever their rounding.
    edges = top ** ((np.arange(BINS + 1) - 0.5) / BINS)
    ghost = _histogram(ratios[0], edges, "muted", label("luck.ghost"), filled=False)
    j = np.arange(1, len(s) + 1)
    spectrum = Chart(
        Axis(label("luck.index"), whole=True),
        Axis(label("luck.value"), log=True),
        [
            Dots(j[:k], s[:k], "sigma", label=label("luck.wanted")),
            Dots(j[k:], s[k:], "muted", label=label("luck.tail"), shape="cross", size=2.5),
        ],
    )

    def frame(p: int) -> Frame:
        mean = float(ratios[p].mean())
        marks: list[Mark] = [
            ghost,
            _histogram(ratios[p], edges, "randomized", label("luck.draws", count=DRAWS, p=p)),
            Rule(x=1, role="exact", text=label("luck.best")),
            Rule(x=mean, role="ink", text=label("luck.mean"), along=0.88),
        ]
        tallest = max(np.max(mark.y) for mark in marks if isinstance(mark, Line))
        chart = Chart(
            Axis(label("luck.ratio"), (top**-0.04, top**1.01), log=True),
            Axis(label("luck.count"), (0, 1.35 * tallest)),
            marks,
            weight=2.4,
        )
        summary = {"luckiest": ratios[p].min(), "average": mean, "unluckiest": ratios[p].max()}
        readouts = {label(f"luck.{name}"): above_best(x, "+") for name, x in summary.items()}
        return Frame([chart, spectrum], stop=p, readouts=readouts)

    return [frame(p) for p in stops]


def above_best(ratio: float, prefix: str = "") -> str:
    """Return the excess of ``ratio`` over 1, or a bound if it is too small to be resolved."""
    if ratio - 1 < RATIO_RESOLUTION:
        return f"<{percent(RATIO_RESOLUTION)}"
    return prefix + percent(ratio - 1)


@drawing
def sweeps(source: Source) -> list[Frame]:
    steps, oversamples = np.arange(SWEEP_STEPS.high + 1), np.array(SWEEP_OVERSAMPLES)
    ratios = np.array(
        [error_ratios(source, SWEEP_RANK, SWEEP_OVERSAMPLES, 0, int(q), SWEEP_DRAWS) for q in steps]
    )
    excess = 100 * (ratios - 1)
    place = SWEEP_OVERSAMPLES.index
    plain, careful = (above_best(ratios[q, place(p)].mean()) for p, q in ((5, 0), (10, 2)))
    caption = label("sweep.caption", plain=plain, careful=careful)
    means, lowest, highest = (
        np.maximum(summary(excess, axis=2), LEAST_EXCESS) for summary in (np.mean, np.min, np.max)
    )
    limits = (min(0.5, 0.6 * float(lowest.min())), max(3, 1.6 * float(highest.max())))
    height = Axis(label("sweep.excess"), limits, log=True)
    one_percent = Rule(y=1, role="ink", text="1%", along=0)

    def frame(q: int) -> Frame:
        others = [Line(oversamples, means[i], "muted", width=1) for i in steps if i != q]
        others[0] = replace(others[0], label=label("sweep.others"))
        band = Line(
            np.append(oversamples, oversamples[::-1]),
            np.append(lowest[q], highest[q, ::-1]),
            "randomized",
            filled=True,
            width=0,
        )
        mean = Line(oversamples, means[q], "randomized", label=f"q = {q}", dotted=True)
        by_p = Chart(
            Axis(label("sweep.p"), whole=True),
            height,
            [*others, band, mean, one_percent],
            title=label("sweep.by_p"),
        )
        ends: dict[int, Role] = {0: "ink", SWEEP_OVERSAMPLES[-1]: "rival"}
        lines = [
            Line(steps, means[:, place(p)], role, label=f"p = {p}", dotted=True, dashed=not p)
            for p, role in ends.items()
        ]
        by_q = Chart(
            Axis(label("sweep.q"), whole=True),
            height,
            [*lines, one_percent, Rule(x=q, role="randomized")],
            title=label("sweep.by_q"),
        )
        return Frame([by_p, by_q], stop=q, caption=caption)

    return [frame(int(q)) for q in steps]


@drawing
def against_bound(source: Source, quantity: bounds.Quantity, k: int, p: int, q: int) -> Frame:
    svd = with_an_error(source, k).svd
    best = bounds.optimum(quantity, svd.s, k)
    ratios = observed_errors(source, quantity, k, p, q) / best
    mean = float(ratios.mean())
    rules = [Rule(x=1, role="exact", text=label("bound.best", k=k))]
    beyond = ratios[:0]
    try:
        bound = bounds.mean_bound(quantity, svd.s, k, p, q) / best
    except InputError as unmet:
        caption = unmet.text(visit().language)
    else:
        text = label("bound.bound", value=number(bound, 3))
        rules.append(Rule(x=bound, role="accent", text=text, along=0.87))
        beyond = ratios[ratios > bound]
        verdict = "mean_over" if mean > bound else "some_over" if len(beyond) else "none_over"
        share = percent(len(beyond) / DRAWS)
        caption = label(f"bound.{verdict}", count=len(beyond), all=DRAWS, share=share)

    marked = [ratios.min(), ratios.max(), *(rule.x for rule in rules if rule.x)]
    edges = np.geomspace(max(min(marked), 1e-4) / 1.05, max(marked) * 1.05, BINS + 1)
    if len(beyond):
        # The bound falls between two bins, so that none holds draws from both sides of it.
        width = edges[1] / edges[0]
        edges = np.append(edges[0] / width, edges) * width ** (
            np.log(bound / edges[0]) / np.log(width) % 1
        )
    role: Role = "randomized" if quantity == "total" else "outside"
    everything = _histogram(ratios, edges, role, label("bound.draws", count=DRAWS))
    tallest, name = float(np.max(everything.y)), label("bound.mean", value=number(mean, 3))
    pointer: list[Mark] = [
        Line([mean, mean], [0, 1.08 * tallest], width=1.5),
        Dots([mean], [1.08 * tallest], label=name),
    ]
    marks: list[Mark] = [everything, *pointer, *rules]
    if len(beyond):
        marks.insert(1, _histogram(beyond, edges, "accent", label("bound.beyond")))
    chart = Chart(
        Axis(label(f"bound.axis.{quantity}"), (edges[0], edges[-1]), log=True),
        Axis(label("luck.count"), (0, 1.55 * tallest)),
        marks,
    )
    return Frame([chart], caption=caption)


@drawing
def ranks_of_samples() -> list[Frame]:
    def chart(sampling: Sampling, samples: int) -> Chart:
        ranks = sample_ranks(np.eye(IDENTITY_SIZE), sampling, samples, DRAWS)
        counts = np.bincount(ranks, minlength=IDENTITY_SIZE + 1)
        full = min(samples, IDENTITY_SIZE)
        bars = [
            Bars([r - 1], [int(count)], "exact" if r == full else "muted", texts=[str(count)])
            for r, count in enumerate(counts)
            if count
        ]
        return Chart(
            Axis(label("ranks.rank"), names=[str(r) for r in range(1, IDENTITY_SIZE + 1)]),
            Axis(label("luck.count"), (0, 1.15 * DRAWS)),
            bars,
            title=label(f"ranks.{sampling}"),
        )

    return [
        Frame([chart(sampling, samples) for sampling in SAMPLINGS], stop=samples)
        for samples in range(SAMPLES.low, SAMPLES.high + 1)
    ]


def _histogram(values: Array, edges: Array, role: Role, name: str, filled: bool = True) -> Line:
    """An outline, since bars cannot keep one width on a log axis. The end bins take any strays."""
    counts, _ = np.histogram(np.clip(values, edges[0], edges[-1]), edges)
    first, last = np.flatnonzero(counts)[[0, -1]]
    x, y = np.repeat(edges[first : last + 2], 2), np.pad(np.repeat(counts[first : last + 1], 2), 1)
    return Line(x, y, role, label=name, filled=filled, width=2 if filled else 1)
