"""The PCA of a few samples, written out one stage to a sheet."""

from dataclasses import replace

import numpy as np

from core.exact.components import WorkedPCA, worked_pca
from core.exact.surds import fractions
from core.palette import Role
from core.typed.matrices import Rows
from lessons.shared.cache import drawing
from lessons.shared.notation import subscript
from lessons.shared.text import label
from lessons.shared.working import (
    Line,
    Over,
    Sheet,
    Tinted,
    captioned,
    equals,
    equation,
    grid,
    product,
    sign_between,
)


@drawing
def sheets(rows: Rows) -> list[Sheet]:
    X = fractions(rows)
    found, (m, n) = worked_pca(X), X.shape
    given, centred = grid(X, "X"), grid(found.centred, "X − M")
    means = grid(np.tile(found.mean, (m, 1)), "M", "muted")
    factors = grid(found.U, "U", "u"), grid(found.Sigma, "Σ", "sigma"), grid(found.V.T, "Vᵀ", "v")
    scores = grid(found.scores, "UΣ", "u")
    subtraction: Line = [given, " − ", means, sign_between(given, means, centred), centred]

    def staged(name: str, symbol: str, shape: tuple[int, int], role: Role, sheet: Sheet) -> Sheet:
        sheet = captioned(sheet, label(f"stage.{name}", m=m, n=n))
        return replace(sheet, symbol=symbol, verb=label(f"verb.{name}"), shape=shape, role=role)

    return [
        staged("samples", "X", (m, n), "ink", Sheet([[given]])),
        staged("centre", "X − M", (m, n), "ink", Sheet([subtraction])),
        staged("directions", "V", (n, n), "v", Sheet([equation(centred, *factors)])),
        staged("scores", "UΣ", (m, n), "u", product(centred, grid(found.V, "V", "v"), scores)),
        staged("variances", "σ²", (1, n), "sigma", Sheet([[scores, *_variances(found)]])),
    ]


def _variances(found: WorkedPCA) -> Line:
    divisor = [str(len(found.scores) - 1)]
    return [
        Tinted(["     ", Over([f"σ{subscript(j + 1)}²"], divisor), *equals(variance)], "sigma")
        for j, variance in enumerate(found.variances)
    ]
