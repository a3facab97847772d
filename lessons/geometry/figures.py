"""The data that each figure draws."""

import math

import numpy as np

from core import SVD, exact_svd, geometry, spectrum_curves
from core.charts.marks import Axis, Bars, Chart
from core.checks import Array
from core.exact.surds import convert_entries
from core.exact.svd import worked_svd
from core.roundoff import ROUNDOFF_TOLERANCE
from core.typed.matrices import Rows
from lessons.shared.cache import drawing
from lessons.shared.notation import number, percent, subscript
from lessons.shared.panels import Cells, decimals
from lessons.shared.text import label

USUAL_REACH = 2.5
STOPS_A_STAGE = 40


def circle(A: Array) -> dict[str, float]:
    """The view holds still for any matrix that can be dragged, and widens for a typed one."""
    return {"reach": max(USUAL_REACH, float(np.abs(A).max()))}


@drawing
def game(A: Array) -> object:
    return {"A": A, "s": geometry.plane_svd(A).s, **_view(A), "sweep": geometry.sweep(A)}


@drawing
def stages(A: Array) -> object:
    svd = geometry.plane_svd(A)
    stops = np.arange(3 * STOPS_A_STAGE + 1) / STOPS_A_STAGE
    flips = geometry.flips(svd)
    return {
        "stops": stops,
        "maps": [geometry.map_at_stage(svd, stop) for stop in stops],
        "Vt": svd.Vt,
        **_view(A),
        "mirror": geometry.angle_of(geometry.mirror_line(svd)) if flips else None,
        "factors": [
            Cells(decimals(svd.U), "U", role="u"),
            Cells(decimals(np.diag(svd.s), 4), "Σ", role="sigma"),
            Cells(decimals(svd.Vt), "Vᵀ", role="v"),
        ],
        "captions": _describe_stages(svd),
    }


@drawing
def ellipsoid(rows: Rows) -> object:
    M, svd = np.array(rows, dtype=float), worked_svd(convert_entries(rows))
    (m, n), rank = M.shape, svd.rank
    s = np.pad(svd.s.astype(float), (0, min(m, n) - rank))
    (Vt, images), (wires, wire_images) = geometry.principal_axes(M), geometry.wires_and_images(M)
    indices = [subscript(j + 1) for j in range(n)]
    before = {
        "title": label(f"solid.before{n}"),
        "wires": list(wires),
        "axes": Vt,
        "names": [f"v{j}" for j in indices],
        "reach": 1.4,
    }
    after = {
        "title": label(f"solid.after{m}"),
        "wires": list(wire_images),
        "axes": images,
        "names": [f"σ{j}u{j}" if place < rank else "" for place, j in enumerate(indices)],
        "reach": 1.1 * (s[0] or 1),
    }
    shares = [spectrum_curves(s).energy[1], *(s[1:] ** 2 / (s @ s))] if rank else []
    bars = Chart(
        Axis(label("figure.circle.direction"), names=[f"σ{j}" for j in indices[: len(s)]]),
        Axis("σ"),
        [Bars(np.arange(len(s)), s, "sigma", texts=[percent(share, 2) for share in shares])],
        title=label("solid.bars"),
        weight=0.7,
    )
    values = ", ".join(number(sigma, 3) for sigma in s)
    lost = label("solid.lost", count=n - rank) if rank < n else ""
    caption = f"{label(f'solid.rank{rank}', values=values)} {lost}"
    return {"sides": [before, after], "bars": bars, "caption": caption}


def _describe_stages(svd: SVD) -> list[str]:
    """Return a caption for the start and for each factor, saying so if a factor moves nothing."""
    first, second = svd.s
    turn_in, turn_out = np.degrees([-geometry.angle_of(svd.Vt[0]), geometry.angle_of(svd.U[:, 0])])
    if not second:
        shape = "segment" if first else "point"
    else:
        shape = "circle" if first == second else "ellipse"
    is_rigid = shape == "circle" and math.isclose(first, 1, rel_tol=ROUNDOFF_TOLERANCE)
    stretch = "no_stretch" if is_rigid else f"stretch_{shape}"
    last = "flip" if geometry.flips(svd) else f"turn_{shape}" if turn_out else "no_turn_out"
    return [
        label("stage.start"),
        label("stage.turn_in" if turn_in else "stage.no_turn_in", angle=number(turn_in, 3)),
        label(f"stage.{stretch}", first=first, second=second),
        label(f"stage.{last}", angle=number(turn_out, 3)),
    ]


def _view(A: Array) -> dict[str, float]:
    longest = max(1.4, float(exact_svd(A).s[0]))
    return {"longest": longest, "reach": 1.15 * longest}
