"""Running an iteration until it settles, and saying so if it does not."""

import warnings
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import islice

from ..checks import as_count
from ..formatting import format_number
from ..words import message


class StoppedShort(RuntimeWarning):
    """An iteration used up its steps before it had settled."""


@dataclass(frozen=True)
class Convergence:
    """The relative change made by each step so far. The iteration ends at ``tolerance``."""

    method: str
    changes: tuple[float, ...]
    tolerance: float

    @property
    def steps(self) -> int:
        return len(self.changes)

    @property
    def converged(self) -> bool:
        return self.changes[-1] <= self.tolerance

    def text(self, language: str = "en") -> str:
        key = "models.settled" if self.converged else "models.stopped_short"
        sizes = {
            "change": format_number(self.changes[-1], 2),
            "tolerance": format_number(self.tolerance, 2),
        }
        return message(key, language, method=self.method, steps=self.steps, **sizes)


type Progress = Callable[[Convergence], object] | None


def converge[State](
    method: str,
    steps: Iterator[tuple[State, float]],
    tolerance: float,
    max_steps: int,
    progress: Progress,
) -> tuple[State, Convergence]:
    """The last state of ``steps``, which yields each state with the change that led to it."""
    so_far = Convergence(method, (), tolerance)
    for state, change in islice(steps, as_count(max_steps, "max_steps", 1)):
        so_far = Convergence(method, (*so_far.changes, float(change)), tolerance)
        if progress:
            progress(so_far)
        if so_far.converged:
            return state, so_far
    warnings.warn(so_far.text(), StoppedShort, stacklevel=3)
    return state, so_far
