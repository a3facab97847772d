"""What a chart is made of. Coordinates are in the units of the data."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any, Literal

from numpy.typing import NDArray

from ..palette import Role

type Numbers = NDArray[Any] | Sequence[float]


@dataclass(frozen=True, eq=False)
class Line:
    """A polyline, broken at each NaN of an array. ``label`` puts it in the legend."""

    x: Numbers
    y: Numbers
    role: Role = "ink"
    _: KW_ONLY
    label: str = ""
    dashed: bool = False
    dotted: bool = False  # a dot at each vertex
    filled: bool = False  # closed and tinted
    width: float = 2.5


@dataclass(frozen=True, eq=False)
class Dots:
    x: Numbers
    y: Numbers
    role: Role = "ink"
    _: KW_ONLY
    label: str = ""
    shape: Literal["circle", "ring", "square", "triangle", "cross"] = "circle"
    size: float = 4.5
    opacity: float = 1.0


@dataclass(frozen=True, eq=False)
class Bars:
    """Upright bars from ``base`` (the axis, by default) to ``y``, each with an optional text."""

    x: Numbers
    y: Numbers
    role: Role = "ink"
    _: KW_ONLY
    label: str = ""
    width: float = 0.7
    base: Numbers | None = None
    texts: Sequence[str] = ()


@dataclass(frozen=True)
class Rule:
    """A dashed line across the chart at ``x`` or at ``y``, its text ``along`` it from 0 to 1."""

    _: KW_ONLY
    x: float | None = None
    y: float | None = None
    role: Role = "muted"
    text: str = ""
    along: float = 1.0
    inline: bool = False  # the text sits on the line, where rules lie close together


@dataclass(frozen=True)
class Arrow:
    x: float
    y: float
    role: Role = "ink"
    _: KW_ONLY
    tail: tuple[float, float] = (0.0, 0.0)
    text: str = ""
    dashed: bool = False


@dataclass(frozen=True)
class Note:
    x: float
    y: float
    text: str
    role: Role = "ink"
    anchor: Literal["start", "middle", "end"] = "middle"


type Mark = Line | Dots | Bars | Rule | Arrow | Note


@dataclass(frozen=True)
class Axis:
    """Without ``limits`` an axis fits the marks. ``names`` label the positions 0, 1, 2, …"""

    label: str
    limits: tuple[float, float] | None = None
    _: KW_ONLY
    log: bool = False
    whole: bool = False  # ticks at whole numbers only
    names: Sequence[str] = ()


@dataclass(frozen=True, eq=False)
class Chart:
    x: Axis
    y: Axis
    marks: Sequence[Mark]
    _: KW_ONLY
    title: str = ""
    equal: bool = False  # one unit is as long on both axes
    bare: bool = False  # no axes: a diagram, not a plot
    weight: float = 1.0  # its share of the width of a row
