"""The figure of a line turned through a cloud."""

import numpy as np

from core.applications.components import angle_of_first_axis, cast_shadows
from core.charts.marks import Axis, Chart, Line, Mark, Rule
from core.checks import Array
from lessons.shared.cache import drawing
from lessons.shared.text import label

from .settings import ANGLE

STEP = 2
ANGLES = np.arange(ANGLE.low, ANGLE.high + 1.0, STEP)


@drawing
def shadows(points: Array) -> dict[str, object]:
    cast = cast_shadows(points, ANGLES)
    total = cast.along[0] + cast.across[0]
    curves: list[Mark] = [
        Line(ANGLES, cast.along, "accent", label=label("shadows.along")),
        Line(ANGLES, cast.across, "muted", label=label("shadows.across"), dashed=True),
        Rule(y=total, text=label("shadows.sum")),
    ]
    turn = Axis(label("shadows.angle"), (0, 180))
    return {
        "points": points,
        "angles": ANGLES,
        "cast": cast,
        "widest": np.abs((ANGLES - angle_of_first_axis(points) + 90) % 180 - 90) <= STEP / 2,
        "chart": Chart(turn, Axis(label("shadows.variance"), (0, 1.1 * total or 1)), curves),
    }
