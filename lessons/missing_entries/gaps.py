"""The figures about tables: the smallest one with a gap, and a real one."""

from typing import NamedTuple

import numpy as np

from core import exact_svd
from core.charts.marks import Axis, Chart, Dots, Line, Mark
from core.checks import Array
from core.models import completion
from core.models.convergence import Convergence
from core.models.one_gap import guessed, refilled
from core.palette import Role
from core.tables.samples import sample_table
from core.theory.norms import cleaned_svd
from lessons.shared.cache import cached, drawing
from lessons.shared.figures import Frame
from lessons.shared.fitting import shortfalls, verdict
from lessons.shared.notation import number
from lessons.shared.panels import Cells, Panel, decimals
from lessons.shared.tables import row_names, sample_data
from lessons.shared.text import label

from .settings import COUNTRY, TESTED

GUESSES = np.arange(0, 10.1, 0.25)
RANK, PENALTY, HIDDEN_YEARS = 4, 0.2, 10
# Among those that lose their last decade, so that both tests show on each.
TESTED_COUNTRIES = ("Nepal", "Brazil", "Sweden", "Niger", "Jordan", "Qatar", "Cambodia", "Mongolia")
ROLES: dict[str, Role] = {"neighbours": "muted", "als": "accent", "soft_impute": "rival"}


@cached
def refilled_from_zero(times: int) -> float:
    return refilled(0, times)


@drawing
def one_gap() -> list[Frame]:
    values = np.array([cleaned_svd(guessed(guess)).s for guess in GUESSES])
    second, total = np.array(values[:, 1]), values.sum(axis=1)
    lines = [
        Line(GUESSES, total, "accent", label="σ₁ + σ₂"),
        Line(GUESSES, second, "sigma", label="σ₂", dashed=True),
    ]

    def frame(place: int, guess: float) -> Frame:
        A = guessed(guess)
        marker = Dots([guess] * 2, [total[place], second[place]], shape="ring", size=7)
        panels: list[Panel] = [
            Cells(decimals(A), label("gap.guessed"), lit=[(1, 1, "accent")], weight=0),
            Cells(
                decimals(exact_svd(A, 1).reconstruct()),
                label("gap.rank_one"),
                lit=[(1, 1, "accent")],
                weight=0,
            ),
            Chart(
                Axis(label("control.guess")), Axis(label("gap.size"), (-1, 16)), [*lines, marker]
            ),
        ]
        case = "agrees" if np.isclose(refilled(guess), guess) else "disagrees"
        sizes = {"second": number(second[place], 3), "back": number(refilled(guess), 3)}
        return Frame(panels, stop=guess, caption=label(f"gap.{case}", **sizes))

    return [frame(place, guess) for place, guess in enumerate(GUESSES)]


class Trial(NamedTuple):
    """The fertility table with more entries ``hidden``, and what each method puts in its gaps."""

    seen: Array
    hidden: completion.Mask
    estimates: dict[str, Array]
    errors: dict[str, float]
    fits: list[Convergence]


@cached
def trials() -> dict[str, Trial]:
    A = sample_table("fertility").values
    ways = {"scattered": completion.hide(A), "ends": completion.hide_ends(A, HIDDEN_YEARS)}
    return {name: _trial(A, seen, hidden) for name, (seen, hidden) in ways.items()}


@drawing
def tested(way: str) -> list[Frame]:
    table, trial = sample_table("fertility"), trials()[way]
    scores = Cells(
        [[number(error, 3)] for error in trial.errors.values()],
        label("fertility.test"),
        row_names=[label(f"method.{name}") for name in trial.errors],
        column_names=[label("fertility.error")],
        lit=[(int(np.argmin(list(trial.errors.values()))), 0, "accent")],
        weight=0,
    )

    def frame(place: int, row: int) -> Frame:
        truth = np.where(trial.hidden[row], table.values[row], np.nan)
        rings = Dots(_years(), truth, label=label("fertility.hidden"), shape="ring", size=4.5)
        return Frame(
            [_country_chart(trial, row, rings), scores],
            stop=place,
            name=f"{place} / {TESTED.high}",
            caption=shortfalls(*trial.fits),
        )

    rows = map(table.row_labels.index, TESTED_COUNTRIES)
    return [frame(place, row) for place, row in enumerate(rows, 1)]


@drawing
def real_gaps() -> list[Frame]:
    A = sample_table("fertility").values
    whole, missing = _trial(A, A, np.zeros(A.shape, bool)), np.isnan(A).sum(axis=1)

    def frame(place: int, row: int) -> Frame:
        account = label("fertility.gaps", missing=missing[row], years=A.shape[1])
        return Frame(
            [_country_chart(whole, row)],
            stop=place,
            name=f"{place} / {COUNTRY.high}",
            caption=f"{account} {verdict(*whole.fits)}",
        )

    with_gaps = np.argsort(missing, kind="stable")[-COUNTRY.high :]
    return [frame(place, row) for place, row in enumerate(with_gaps, 1)]


def _trial(A: Array, seen: Array, hidden: completion.Mask) -> Trial:
    fits = {
        "als": completion.als(seen, RANK, PENALTY),
        "soft_impute": completion.soft_impute(seen, PENALTY),
    }
    estimates = {
        "means": completion.mean_fill(seen),
        "neighbours": completion.interpolate_rows(seen),
    }
    estimates |= {name: fit.model for name, fit in fits.items()}
    errors = {name: completion.rmse(filled, A, hidden) for name, filled in estimates.items()}
    return Trial(seen, hidden, estimates, errors, [fit.convergence for fit in fits.values()])


def _country_chart(trial: Trial, row: int, *more: Mark) -> Chart:
    years = _years()
    marks: list[Mark] = [
        Line(
            years,
            trial.estimates[name][row],
            role,
            label=label(f"method.{name}"),
            dashed=name == "als",
        )
        for name, role in ROLES.items()
    ]
    marks += [Dots(years, trial.seen[row], label=label("fertility.known"), size=3), *more]
    axes = Axis(label("fertility.year"), whole=True), Axis(label("fertility.births"), (0, 9))
    return Chart(*axes, marks, title=row_names(sample_data("fertility"), [row])[0])


def _years() -> Array:
    return np.array(sample_table("fertility").column_labels, dtype=float)
