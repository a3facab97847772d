"""Showing an iteration converge: while it runs, and afterwards."""

import contextlib
import math
import time
from collections.abc import Callable, Iterator

import numpy as np
import streamlit as st

from core.charts.marks import Axis, Chart, Dots, Line, Mark, Rule
from core.models.convergence import Convergence, Progress
from core.palette import Role

from .cache import heavy_work
from .notation import as_text, number
from .text import label
from .visit import visit

SECONDS_BETWEEN_REPORTS = 0.3


@contextlib.contextmanager
def show_progress() -> Iterator[Callable[[float, str], None]]:
    """Yield a callback that takes a fraction and a text. Quick work shows no bar."""
    bar, reported = None, time.monotonic()

    def report(fraction: float, text: str) -> None:
        nonlocal bar, reported
        if time.monotonic() - reported >= SECONDS_BETWEEN_REPORTS:
            bar, reported = bar or st.empty(), time.monotonic()
            bar.progress(fraction, as_text(text))

    yield report
    if bar:
        bar.empty()


@contextlib.contextmanager
def fitting() -> Iterator[Progress]:
    """``heavy_work`` that gives a ``progress`` callback. A quick fit shows nothing."""
    with heavy_work(), show_progress() as show:

        def report(so_far: Convergence) -> None:
            change = min(1, max(min(so_far.changes), so_far.tolerance))
            sizes = {"change": number(so_far.changes[-1], 2), "aim": number(so_far.tolerance, 1)}
            text = label("fitting.running", method=so_far.method, step=so_far.steps, **sizes)
            show(math.log(change) / math.log(so_far.tolerance), text)

        yield report


def verdict(*fits: Convergence) -> str:
    """How each fit ended, for a caption."""
    return " ".join(fit.text(visit().language) for fit in fits)


def shortfalls(*fits: Convergence) -> str:
    """The same, but only of those that stopped short."""
    return verdict(*(fit for fit in fits if not fit.converged))


def convergence_chart(fit: Convergence, role: Role, step: int) -> Chart:
    """The change made by each step, with one step marked."""
    changes = np.maximum(fit.changes, fit.tolerance / 10)
    marks: list[Mark] = [
        Line(np.arange(1, fit.steps + 1), changes, role),
        Rule(y=fit.tolerance, text=label("fitting.tolerance"), along=0),
        Dots([step], [changes[step - 1]], role, shape="ring", size=7),
    ]
    steps = Axis(label("fitting.step"), whole=True)
    return Chart(steps, Axis(label("fitting.change"), log=True), marks)
