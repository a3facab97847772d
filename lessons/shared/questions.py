"""The three kinds of exercise. ``values`` fill the placeholders of all their prose."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field

from core.typed.answers import parse_answer

RIGHT = "right"
WRONG = "wrong"


@dataclass(frozen=True)
class Prediction:
    """Each option has a section ``option.<name>``; each wrong one also has ``why.<name>``."""

    options: Sequence[str]
    answer: str
    values: Mapping[str, object] = field(default_factory=dict)

    def judge(self, option: str) -> str:
        return RIGHT if option == self.answer else option


@dataclass(frozen=True)
class Calculation:
    """Each of the typical ``mistakes`` has a section ``why.<name>``. An int must be exact."""

    answer: float
    values: Mapping[str, object] = field(default_factory=dict)
    _: KW_ONLY
    mistakes: Mapping[str, float] = field(default_factory=dict)
    tolerance: float = 0.005  # relative: three significant digits always pass

    def judge(self, typed: str) -> str:
        meant = parse_answer(typed)
        for verdict, target in {RIGHT: self.answer, **self.mistakes}.items():
            tolerance = 0 if isinstance(target, int) else self.tolerance
            if any(math.isclose(x, target, rel_tol=tolerance, abs_tol=1e-12) for x in meant):
                return verdict
        return WRONG


@dataclass(frozen=True)
class Task:
    """Done in a figure. ``judge`` reads settings and gives RIGHT, WRONG or a mistake's name.

    ``figure`` draws what the task needs, unless the step before it already has.
    """

    judge: Callable[[], str]
    values: Mapping[str, object] = field(default_factory=dict)
    figure: Callable[[], None] | None = None


type Question = Prediction | Calculation | Task
