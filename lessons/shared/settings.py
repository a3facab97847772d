"""A lesson's settings: values that controls, figures and links all set in the same way."""

import json
import math
from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass

import numpy as np

from core.checks import Array
from core.errors import InputError
from core.formatting import format_number
from core.typed.matrices import Rows, format_matrix, parse_matrix

from .visit import visit


@dataclass(frozen=True, eq=False)
class Setting[T]:
    """``name`` is its key in a link and, under ``[control]``, that of its label."""

    name: str
    default: T
    _: KW_ONLY
    linked: bool = True  # False for whatever is private or too long for an address

    @property
    def value(self) -> T:
        """The current value. The step that reads it is redrawn when it changes."""
        now = visit()
        now.steps.readers[self.name].add(now.step)
        return self.peek()

    def peek(self) -> T:
        """The current value, without following it."""
        now = visit()
        if now.settings.get(self.name) is not self:
            raise LookupError(f"{self.name} is not among the settings of {now.slug}")
        value: T = now.values.get((now.slug, self.name), self.default)
        return value

    def set(self, value: T | str) -> None:
        """Change it, from a callback. A value that is not allowed raises ``InputError``."""
        checked = self.parse(value if isinstance(value, str) else self.format(value))
        if checked != self.peek():
            now = visit()
            now.values[now.slug, self.name] = checked
            now.steps.behind |= now.steps.readers[self.name]

    def choose(self, value: T) -> None:
        """``set`` by the learner's own control, and not by a link."""
        self.set(value)

    def parse(self, text: str) -> T:
        raise NotImplementedError

    def format(self, value: T) -> str:
        return json.dumps(value)

    def for_browser(self) -> object:
        return self.peek()


@dataclass(frozen=True, eq=False)
class Choice(Setting[str]):
    options: Sequence[str]

    def parse(self, text: str) -> str:
        _require(text in self.options)
        return text

    def format(self, value: str) -> str:
        return value


@dataclass(frozen=True, eq=False)
class Text(Setting[str]):
    longest: int = 200

    def parse(self, text: str) -> str:
        if len(text) > self.longest:
            raise InputError("typed.too_long", limit=self.longest)
        return text

    def format(self, value: str) -> str:
        return value


@dataclass(frozen=True, eq=False)
class Switch(Setting[bool]):
    def parse(self, text: str) -> bool:
        _require(text in ("true", "false"))
        return text == "true"


@dataclass(frozen=True, eq=False)
class Whole(Setting[int]):
    low: int
    high: int

    def parse(self, text: str) -> int:
        number = _number_between(text, self.low, self.high)
        _require(number.is_integer())
        return int(number)

    def format(self, value: int) -> str:
        return str(value)


@dataclass(frozen=True, eq=False)
class Real(Setting[float]):
    low: float
    high: float

    def parse(self, text: str) -> float:
        return _number_between(text, self.low, self.high)

    def format(self, value: float) -> str:
        return f"{value:.12g}"


@dataclass(frozen=True, eq=False)
class Matrix(Setting[Rows]):
    """``value`` holds exact fractions and ``array`` floats. Sizes are (least, most)."""

    rows: tuple[int, int]
    columns: tuple[int, int]
    largest: float = 1e6  # entries are 0, or between 1/largest² and largest in size
    check: Callable[[Rows], None] | None = None  # raises InputError to refuse more

    @property
    def array(self) -> Array:
        return np.array(self.value, dtype=float)

    def parse(self, text: str) -> Rows:
        rows = parse_matrix(text)
        m, n = len(rows), len(rows[0])
        if not (self.rows[0] <= m <= self.rows[1] and self.columns[0] <= n <= self.columns[1]):
            allowed = {"allowed_rows": _span(self.rows), "allowed_columns": _span(self.columns)}
            raise InputError("typed.size", rows=m, columns=n, **allowed)
        smallest = self.largest**-2
        low, high = format_number(smallest), format_number(self.largest)
        if not all(smallest <= abs(x) <= self.largest for row in rows for x in row if x):
            raise InputError("typed.magnitude", low=low, high=high)
        if self.check:
            self.check(rows)
        return rows

    def format(self, value: Rows) -> str:
        return format_matrix(value)

    def for_browser(self) -> object:
        return [[float(entry) for entry in row] for row in self.peek()]


def seed_setting(name: str = "seed") -> Whole:
    return Whole(name, 0, 0, 999_999)


def _number_between(text: str, low: float, high: float) -> float:
    try:
        number = float(text)
    except ValueError:
        number = math.nan
    _require(low <= number <= high)
    return number


def _require(allowed: bool) -> None:
    if not allowed:
        raise InputError("typed.setting")


def _span(sizes: tuple[int, int]) -> str:
    return "–".join(map(str, dict.fromkeys(sizes)))
