"""A run of randomized SVD, written out one stage to a sheet."""

from dataclasses import replace

import numpy as np

from core.exact.randomized import WorkedRun
from core.exact.surds import Number, Numbers, diagonal, sqrt, sum_of_squares
from core.palette import Role
from core.roundoff import multiply_without_roundoff
from lessons.shared.notation import subscript
from lessons.shared.text import label
from lessons.shared.working import (
    Grid,
    Line,
    Lit,
    Sheet,
    Tinted,
    Words,
    build_sigma_grid,
    captioned,
    equals,
    equation,
    grid,
    nonzero,
    product,
    sign_between,
)


def sheets(run: WorkedRun, captions: str, *, verdict: bool) -> list[Sheet]:
    """``captions`` names a table of labels. Without ``verdict``, the total error is held back."""
    (m, n), r, k = run.A.shape, run.Q.shape[1], run.k
    samples, sub = run.omega.shape[1], subscript(k)
    stages: list[tuple[str, str, tuple[int, int], Role, Sheet | None]] = [
        ("matrix", "A", (m, n), "ink", _matrix(run)),
        ("omega", "Ω", (n, samples), "ink", _omega(run)),
        ("sample", "Y", (m, samples), "ink", _sample(run)),
        ("power", "AAᵀY", (m, samples), "ink", _power(run) if run.power_steps else None),
        ("basis", "Q", (m, r), "ink", _basis(run)),
        ("project", "B", (r, n), "ink", _project(run) if k else None),
        ("gram", "BBᵀ", (r, r), "ink", _gram(run) if k else None),
        ("svd", "ŨΣVᵀ", (r, n), "sigma", _svd(run) if k else None),
        ("truncate", f"B{sub}", (k, n), "sigma", _truncate(run) if k else None),
        ("lift", "U", (m, k), "u", _lift(run) if k else None),
        ("answer", f"Â{sub}", (m, n), "randomized", _answer(run) if k else None),
        ("missed", "A−QB", (m, n), "outside", _missed(run)),
        ("errors", f"A−Â{sub}", (m, n), "inside", errors(run) if verdict else None),
    ]
    sizes = {"m": m, "n": n, "samples": samples, "r": r, "k": k, "q": run.power_steps}

    def caption(name: str) -> str:
        short = name == "basis" and r < samples
        return label(
            f"{captions}.{'short_basis' if short else name}", outside=str(run.outside), **sizes
        )

    return [
        replace(
            captioned(sheet, caption(name)),
            symbol=symbol,
            verb=label(f"verb.{name}"),
            shape=shape,
            role=role,
        )
        for name, symbol, shape, role, sheet in stages
        if sheet
    ]


def errors(run: WorkedRun) -> Sheet:
    sub = subscript(run.k)
    whole = _error_grid(run, run.A - run.answer, f"A − Â{sub}", "ink")
    outside = _error_grid(run, run.missed, "A − QB", "outside")
    inside = _error_grid(run, run.Q @ (run.B - run.B_k), f"Q(B − B{sub})", "inside")
    parts: Line = [
        _norm("A − QB", run.outside, "outside"),
        "      ",
        _norm(f"B − B{sub}", run.inside, "inside"),
    ]
    totals: Line = [
        _norm(f"A − Â{sub}", run.total, "randomized"),
        "      ",
        Words(label("best_possible")),
        _norm(f"A − A{subscript(run.rank)}", run.least, "exact"),
    ]
    return Sheet(
        [[whole, sign_between(whole, outside, inside), outside, " + ", inside], parts, totals]
    )


def _matrix(run: WorkedRun) -> Sheet:
    name, best = f"A{subscript(run.rank)}", run.best
    target = grid(best, name, "exact", lit=_few(best, "exact"))
    error = _norm(f"A − {name}", run.least, "exact")
    return Sheet([[grid(run.A, "A"), "          ", target], [error]])


def _omega(run: WorkedRun) -> Sheet:
    return Sheet([[grid(run.A, "A"), grid(run.omega, "Ω", lit=_first_column(run.omega))]])


def _sample(run: WorkedRun) -> Sheet:
    return product(
        grid(run.A, "A"), grid(run.omega, "Ω"), grid(run.Y, "Y", scale=None), (len(run.Y) - 1, 0)
    )


def _power(run: WorkedRun) -> Sheet:
    return Sheet([[grid(run.Y, "Y", scale=None), "  →  ", _powered(run)]])


def _basis(run: WorkedRun) -> Sheet:
    sample = run.powered_sample()
    before = _powered(run) if run.power_steps else grid(sample, "Y")
    lit = _first_column(sample)
    after = grid(run.Q, "Q", lit=_first_column(run.Q))
    length: Line = [
        "‖y₁‖",
        *equals(sqrt(sum_of_squares(sample[:, 0]))),
        f",      r = {run.Q.shape[1]}",
    ]
    return Sheet([[replace(before, lit=lit), "  →  ", after], length])


def _project(run: WorkedRun) -> Sheet:
    return product(grid(run.Q.T, "Qᵀ"), grid(run.A, "A"), grid(run.B, "B"))


def _gram(run: WorkedRun) -> Sheet:
    gram = grid(multiply_without_roundoff(run.B, run.B.T), "BBᵀ", scale=None)
    return product(grid(run.B, "B"), grid(run.B.T, "Bᵀ"), gram)


def _svd(run: WorkedRun) -> Sheet:
    U, S, Vt = _factors(run)
    lit: Lit = [(j, j, "sigma") for j in range(run.small.rank)]
    return Sheet([equation(grid(run.B, "B"), U, replace(S, lit=lit), Vt)])


def _truncate(run: WorkedRun) -> Sheet:
    U, S, Vt = _factors(run)

    def fade(matrix: Grid, rows: bool, columns: bool) -> Grid:
        places = np.ndindex(len(matrix.rows), len(matrix.rows[0]))
        cut = [(i, j) for i, j in places if (rows and i >= run.k) or (columns and j >= run.k)]
        return replace(matrix, faded=cut)

    B_k = grid(run.B_k, f"B{subscript(run.k)}")
    return Sheet([equation(B_k, fade(U, False, True), fade(S, True, True), fade(Vt, True, False))])


def _lift(run: WorkedRun) -> Sheet:
    kept = grid(run.small.U[:, : run.k], f"Ũ{subscript(run.k)}", "u")
    return product(grid(run.Q, "Q"), kept, grid(run.U, "U", "u"), (len(run.U) - 1, 0))


def _answer(run: WorkedRun) -> Sheet:
    sub, k = subscript(run.k), run.k
    answer = grid(run.answer, f"Â{sub}", "randomized", lit=_few(run.answer, "randomized"))
    S = build_sigma_grid(diagonal(run.small.s[:k]), f"Σ{sub}")
    Vt = grid(run.small.V[:, :k].T, f"V{sub}ᵀ", "v")
    return Sheet([equation(answer, grid(run.U, "U", "u"), S, Vt)])


def _missed(run: WorkedRun) -> Sheet:
    seen = grid(run.Q @ run.B, "QB")
    missed = _error_grid(run, run.missed, "A − QB", "outside")
    A = grid(run.A, "A")
    line: Line = [A, " − ", seen, sign_between(A, seen, missed), missed]
    return Sheet([line, [_norm("A − QB", run.outside, "outside")]])


def _factors(run: WorkedRun) -> tuple[Grid, Grid, Grid]:
    svd = run.small
    return grid(svd.U, "Ũ", "u"), build_sigma_grid(diagonal(svd.s)), grid(svd.V.T, "Vᵀ", "v")


def _powered(run: WorkedRun) -> Grid:
    sample = run.powered_sample()
    name = f"(AAᵀ){['', '²', '³'][run.power_steps - 1]}Y"
    return grid(sample, name, lit=_first_column(sample))


def _error_grid(run: WorkedRun, difference: Numbers, name: str, role: Role) -> Grid:
    scale = float(np.abs(run.A).max())
    return grid(difference, name, role, lit=_few(difference, role, scale), scale=scale)


def _norm(name: str, value: Number, role: Role) -> Tinted:
    return Tinted([f"‖{name}‖²", *equals(value)], role)


def _few(matrix: Numbers, role: Role, scale: float = 0.0) -> Lit:
    """The entries that are not zero, unless they are too many to stand out."""
    lit = nonzero(matrix, role, scale)
    return lit if 2 * len(lit) <= matrix.size else []


def _first_column(matrix: Numbers) -> Lit:
    return nonzero(matrix[:, :1], "accent")
