"""The proof of the identity, a sheet to a step, each checked on the learner's own C."""

from dataclasses import replace

from core.exact.splitting import A, B, Q, parts
from core.exact.surds import Numbers, fractions, sum_of_squares
from core.palette import Role
from core.typed.matrices import Rows
from lessons.shared.cache import drawing
from lessons.shared.text import label
from lessons.shared.working import (
    Grid,
    Line,
    Sheet,
    Tinted,
    captioned,
    equals,
    grid,
    product,
    sign_between,
)


@drawing
def sheets(guess: Rows) -> object:
    # An irrational entry stays its float's exact value, so that the cross term is exactly zero.
    C = fractions(guess)
    split = parts(A, Q, C)
    whole = _decimals(split.whole, "A − QC", "randomized")
    E, F = _decimals(split.outside, "E", "outside"), _decimals(split.inside, "F", "inside")
    outside, inside = Tinted(["‖A − QB‖²"], "outside"), Tinted(["‖B − C‖²"], "inside")

    named: Line = [Tinted(["E = A − QB"], "outside"), ",      ", Tinted(["F = Q(B − C)"], "inside")]
    divided = Sheet([[whole, sign_between(whole, F), E, " + ", F], named])

    unseen = product(_decimals(Q.T, "Qᵀ"), E, _decimals(Q.T @ split.outside, "QᵀE"), (1, 0))
    unseen = replace(unseen, lines=[*unseen.lines, ["QᵀE = QᵀA − (QᵀQ)B = B − B = 0"]])

    products = split.outside * split.inside
    entrywise = _decimals(products, "EᵢⱼFᵢⱼ")
    crossed = Sheet(
        [
            [E, " ∘ ", F, sign_between(F, entrywise), entrywise],
            ["FᵀE = (B − C)ᵀQᵀE = 0", "    ⇒    ", "∑ EᵢⱼFᵢⱼ", *equals(products.sum())],
            ["‖E + F‖² = ‖E‖² + 2 ∑ EᵢⱼFᵢⱼ + ‖F‖² = ‖E‖² + ‖F‖²"],
        ]
    )

    gap = _decimals(B - C, "B − C", "inside")
    kept = Sheet(
        [
            [F, sign_between(F, gap), _decimals(Q, "Q"), gap],
            ["‖Qz‖² = zᵀ(QᵀQ)z = ‖z‖²"],
            [_norm("F", split.inside, "inside"), ",      ", _norm("B − C", B - C, "inside")],
        ]
    )

    concluded = Sheet(
        [
            [Tinted(["‖A − QC‖²"], "randomized"), " = ", outside, " + ", inside],
            [
                _norm("A − QC", split.whole, "randomized"),
                ",      ",
                _norm("A − QB", split.outside, "outside"),
                ",      ",
                _norm("B − C", B - C, "inside"),
            ],
        ]
    )

    steps = {
        "divide": ("E + F", divided),
        "unseen": ("QᵀE = 0", unseen),
        "cross": ("E ⊥ F", crossed),
        "lengths": ("‖Qz‖ = ‖z‖", kept),
        "conclude": ("∎", concluded),
    }
    return [
        replace(captioned(sheet, label(f"proof.{name}")), symbol=symbol, verb=label(f"verb.{name}"))
        for name, (symbol, sheet) in steps.items()
    ]


def _decimals(matrix: Numbers, name: str, role: Role = "ink") -> Grid:
    return grid(matrix, name, role, as_decimals=True)


def _norm(name: str, matrix: Numbers, role: Role) -> Tinted:
    return Tinted([f"‖{name}‖²", *equals(sum_of_squares(matrix), as_decimal=True)], role)
