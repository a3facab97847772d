"""The figures of the experiment: a matrix of known rank, plus noise."""

import math
from dataclasses import replace
from typing import cast

import numpy as np

from core.charts.marks import Axis, Chart, Dots, Line, Rule
from core.charts.three_curves import curve_charts
from core.checks import Array
from core.spectra import low_rank_plus_noise
from core.theory import mistakes, rank_rules
from core.theory.cross_validation import Validation, cross_validate, hide_entries
from core.theory.denoising import Truncations, truncations, values_as_noise_grows
from lessons.shared.cache import cached, drawing
from lessons.shared.figures import Frame
from lessons.shared.notation import number, percent, subscript
from lessons.shared.panels import Cells, Heatmap
from lessons.shared.text import label
from lessons.shared.visit import visit

from .settings import NOISE, TRUE_RANK

SHAPE = (200, 150)
CORNER = np.s_[:40, :32]
RANKS = (*range(1, 16), 18, 20, 25, 30, 40, 50, 70, 100, 125, 150)
SHARES = (50, 70, 80, 90, 93, 95, 96, 97, 98, 99, 99.5, 99.9)
NOISES = (0.5, 1, 1.5, 2, 2.5, 3, 4, 5, 6, 7, 8)
RANKS_VALIDATED = 15
OFFSET_SIZE = 50
VALUES_SHOWN = 30
LOWEST_VALUE = 8
SHADES = 127  # of each sign, so that an entry of a map is sent in one byte


@cached
def run(true_rank: int, noise: float, seed: int = 42) -> Truncations:
    return truncations(low_rank_plus_noise(true_rank, noise, shape=SHAPE, seed=seed))


@cached
def validation(true_rank: int, noise: float, offset: int) -> Validation:
    return cross_validate(_measured(true_rank, noise, offset), hide_entries(SHAPE), RANKS_VALIDATED)


def prepare_validation() -> None:
    for offset in (0, OFFSET_SIZE):
        validation(TRUE_RANK.default, NOISE.default, offset)


@drawing
def two_errors(true_rank: int, noise: float) -> list[Frame]:
    result = run(true_rank, noise)
    noisy, best, ranks = result.noisy, result.best_rank, np.arange(1, SHAPE[1] + 1)
    svd, (rows, columns) = result.svd, CORNER
    left, right = svd.U[rows] * svd.s, svd.Vt[:, columns]
    lines = [
        Line(ranks, result.to_data[1:], "exact", label=label("errors.to_data"), dashed=True),
        Line(ranks, result.to_truth[1:], "accent", label=label("errors.to_truth")),
    ]

    def frame(k: int) -> Frame:
        now = [Dots([k], [line.y[k - 1]], line.role, size=6) for line in lines]
        chart = Chart(
            _rank_axis(),
            Axis(label("errors.error")),
            [*lines, Rule(x=k, role="ink"), *now],
            weight=2.1,
        )
        kept, name = left[:, :k] @ right[:k], subscript(k)
        maps = [
            _shaded(difference, 5 * noise, label(f"errors.{title}", k=name))
            for title, difference in (
                ("discarded", noisy.data[CORNER] - kept),
                ("wrong", kept - noisy.truth[CORNER]),
            )
        ]
        verdict = "too_few" if k < best else "too_many" if k > best else "best"
        errors = {"to_data": result.to_data[k], "to_truth": result.to_truth[k]}
        return Frame([chart, *maps], stop=k, caption=label(f"errors.{verdict}", **errors))

    return [frame(k) for k in RANKS]


@drawing
def rules(true_rank: int, noise: float, cutoff: int) -> list[Frame]:
    result = run(true_rank, noise)
    s, charts = result.svd.s, curve_charts(result.curves, language=visit().language)
    energy, error = result.curves.energy[1:], result.curves.error[1:]
    tops = _room(np.log(s)), _room(energy, highest=0.8), _room(error)
    others = {
        "elbow": rank_rules.by_elbow(s),
        "threshold": rank_rules.by_relative_threshold(s, cutoff / 100),
        "gavish_donoho": rank_rules.by_gavish_donoho(s, SHAPE),
        "validation": validation(true_rank, noise, 0).rank,
    }

    def frame(share: float) -> Frame:
        chosen = {"energy": rank_rules.by_energy(s, share / 100), **others}
        marked = [
            replace(chart, marks=[*chart.marks, *_rule_marks(chosen, top)])
            for chart, top in zip(charts, tops, strict=True)
        ]
        scores = list({**chosen, "best": result.best_rank}.items())
        tables = [_score_table(dict(half), result) for half in (scores[:3], scores[3:])]
        return Frame(marked, stop=share, name=percent(share / 100), below=tables)

    return [frame(share) for share in SHARES]


@drawing
def squares(true_rank: int, noise: float) -> list[Frame]:
    result = run(true_rank, noise)
    s, ranks = result.svd.s, np.arange(1, SHAPE[1] + 1)
    right = Line(ranks, 100 * result.curves.energy[1:], "exact", label=label("squares.right"))
    unsquared = 100 * mistakes.unsquared_energy(s)
    wrong = Line(ranks, unsquared, "rival", label=label("squares.wrong"), dashed=True)

    def frame(share: float) -> Frame:
        chosen = {
            right: rank_rules.by_energy(s, share / 100),
            wrong: mistakes.by_unsquared_energy(s, share / 100),
        }
        marks = [
            mark
            for place, (line, k) in enumerate(chosen.items())
            for mark in (
                line,
                Rule(x=k, role=line.role, text=f"k = {k}", along=0.15 * place),
                Dots([k], [line.y[k - 1]], line.role, size=6),
            )
        ]
        chart = Chart(_rank_axis(), Axis(label("squares.share"), (0, 104)), [*marks, Rule(y=share)])
        return Frame([chart], stop=share, name=percent(share / 100))

    return [frame(share) for share in SHARES]


@drawing
def rising_noise(true_rank: int) -> list[Frame]:
    j = np.arange(1, VALUES_SHOWN + 1)
    unit_noise = low_rank_plus_noise(true_rank, 1, shape=SHAPE)
    clean, *spectra = values_as_noise_grows(unit_noise, (0, *NOISES))
    truth = Dots(
        j[:true_rank], clean[:true_rank], "accent", shape="ring", size=7, label=label("edge.truth")
    )
    top = 1.25 * spectra[-1][0]

    def frame(noise: float, s: Array) -> Frame:
        threshold = rank_rules.gavish_donoho_threshold(s, SHAPE)
        k, edge = rank_rules.by_gavish_donoho(s, SHAPE), rank_rules.noise_edge(SHAPE, noise)
        across = np.array([0, VALUES_SHOWN + 1])
        marks: list[Line | Dots] = [
            Line(across, [edge] * 2, "muted", label=label("edge.edge"), dashed=True, width=1.5),
            Line(across, [threshold] * 2, "exact", label=label("edge.threshold"), width=1.5),
            truth,
            Dots(j[:k], s[:k], "sigma", label=label("edge.kept")),
            Dots(j[k:], s[k : len(j)], "muted", label=label("edge.dropped"), shape="cross", size=3),
        ]
        chart = Chart(
            Axis(label("edge.index"), (0, VALUES_SHOWN + 1), whole=True),
            Axis(label("edge.value"), (LOWEST_VALUE, top), log=True),
            marks,
        )
        caption = label("edge.caption", edge=number(edge, 3), threshold=number(threshold, 3), k=k)
        return Frame([chart], stop=noise, caption=caption)

    return [frame(noise, s) for noise, s in zip(NOISES, spectra, strict=True)]


@drawing
def hidden_entries(true_rank: int, noise: float, offset: int) -> Frame:
    A, hidden = _measured(true_rank, noise, offset), hide_entries(SHAPE)
    corner = np.where(hidden, np.nan, A)[:20, :15]
    right, rank = validation(true_rank, noise, offset), true_rank + bool(offset)
    wrong = mistakes.zero_filled_validation(A, hidden, RANKS_VALIDATED)
    return Frame(
        [
            Heatmap(corner, float(np.abs(A).max()), label("hidden.corner")),
            _validation_chart(right, "right"),
            _validation_chart(wrong, "wrong"),
        ],
        caption=label("hidden.drowned" if right.rank < rank else "hidden.caption", rank=rank),
    )


def _measured(true_rank: int, noise: float, offset: int) -> Array:
    """Single precision is ample beside the noise, and halves the time of the fits."""
    return (low_rank_plus_noise(true_rank, noise, shape=SHAPE).data + offset).astype(np.float32)


def _shaded(values: Array, limit: float, title: str) -> Heatmap:
    levels = np.rint(SHADES * np.clip(values / limit, -1, 1)).astype(np.int8)
    return Heatmap(cast(Array, levels), SHADES, title)


def _rank_axis() -> Axis:
    return Axis(label("errors.rank"), (0.9, 1.1 * SHAPE[1]), log=True)


def _room(heights: Array, highest: float = 1.0) -> float:
    """Where the rules' names start: below the curve if it is high halfway along its log axis."""
    middle = heights[math.isqrt(len(heights))]
    return 0.5 if middle - heights.min() > 0.5 * np.ptp(heights) else highest


def _rule_marks(chosen: dict[str, int], top: float) -> list[Rule]:
    return [
        Rule(x=k, role="accent", text=f"{label(f'rule.{name}')} {k}", along=top - 0.1 * place)
        for place, (name, k) in enumerate(chosen.items())
        if k
    ]


def _score_table(chosen: dict[str, int], result: Truncations) -> Cells:
    ranks = chosen.values()
    return Cells(
        [[str(k), number(result.to_truth[k])] for k in ranks],
        "",
        lit=[(i, 0, "accent") for i, k in enumerate(ranks) if k == result.best_rank],
        column_names=[label("errors.rank"), label("errors.to_truth")],
        row_names=[label(f"rule.{name}") for name in chosen],
    )


def _validation_chart(result: Validation, method: str) -> Chart:
    ranks = np.arange(1, RANKS_VALIDATED + 1)
    return Chart(
        Axis(label("errors.rank"), whole=True),
        Axis(label("hidden.error")),
        [
            Line(ranks, result.seen, "exact", label=label("hidden.seen"), dashed=True),
            Line(ranks, result.hidden, "accent", label=label("hidden.hidden"), dotted=True),
            Rule(x=result.rank, role="ink", text=label("hidden.picks", k=result.rank), along=0.9),
        ],
        title=label(f"hidden.{method}"),
        weight=1.7,
    )
