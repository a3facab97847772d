"""One small picture, with everything that the course can say about it."""

import numpy as np

from core import SVD, Curves, exact_svd, spectrum_curves
from core.checks import Array
from core.pictures.pixels import to_pixels
from core.theory.norms import least_error
from lessons.shared.cache import cached, drawing
from lessons.shared.figures import Frame
from lessons.shared.notation import number, percent, subscript
from lessons.shared.panels import Heatmap, Panel, Picture
from lessons.shared.pictures import grey_matrix, sample_picture
from lessons.shared.text import label

from .settings import RANK

SIDE = 64
SHADES = 127  # heat maps travel as bytes
FULL_COLOUR = 0.35  # an entry of a singular vector this large has the strongest shade


@cached
def svd() -> SVD:
    return exact_svd(grey_matrix(sample_picture("coffee"), SIDE))


def curves() -> Curves:
    return spectrum_curves(svd().s)


@drawing
def factors() -> list[Frame]:
    whole, energy = svd(), curves().energy
    (m, r), n = whole.U.shape, whole.Vt.shape[1]
    frames = []
    for k in range(RANK.low, RANK.high + 1):
        kept, sub = np.arange(r) < k, subscript(k)
        U, Vt = _shades(whole.U * kept, FULL_COLOUR), _shades(whole.Vt.T * kept, FULL_COLOUR).T
        S = _shades(np.diag(whole.s * kept), whole.s[RANK.default])
        panels: list[Panel] = [
            Picture(to_pixels(whole.reconstruct(k)), f"A{sub} ({m} × {n})  =", weight=n / r),
            Heatmap(U, SHADES, f"U{sub} ({m} × {k})", positive="u", negative="muted"),
            Heatmap(S, SHADES, f"Σ{sub} ({k} × {k})", positive="sigma"),
            Heatmap(
                Vt, SHADES, f"V{sub}ᵀ ({k} × {n})", positive="v", negative="muted", weight=n / r
            ),
        ]
        readouts = {
            label("readout.energy"): percent(energy[k], 4),
            label("readout.frobenius"): number(least_error(whole.s, k)),
            label("readout.spectral"): number(least_error(whole.s, k, "spectral")),
            label("readout.numbers", whole=m * n): number(k * (m + n + 1)),
        }
        frames.append(Frame(panels, stop=k, readouts=readouts))
    return frames


def _shades(values: Array, limit: float) -> Array:
    return np.asarray(np.rint(SHADES * np.clip(values / limit, -1, 1)).astype(np.int8))
