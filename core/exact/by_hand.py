"""Every step from A to its full SVD, and the choices that are left open on the way."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from ..checks import Array
from ..geometry import rotation
from ..roundoff import ROUNDOFF_TOLERANCE, multiply_without_roundoff, remove_roundoff
from .rational import characteristic_polynomial, complement, identity
from .surds import Numbers, diagonal, is_rational, sqrt, unit_columns
from .svd import Eigenvalue, QuadraticRoot, WorkedSVD, worked_svd


@dataclass(frozen=True, eq=False)
class FullSVD:
    A: Numbers
    gram: Numbers  # AᵀA
    polynomial: Sequence[Fraction | float]  # det(λI − AᵀA), highest power first
    eigenvalues: list[Eigenvalue]  # all n, descending
    compact: WorkedSVD
    U: Numbers  # m × m
    Sigma: Numbers  # m × n
    V: Numbers  # n × n

    def compute_images(self) -> Numbers:
        """Return AV. In floating point that product cancels when a σ is small, so UΣ is used."""
        if self.compact.V.dtype == object:
            return np.asarray(self.A @ self.V)
        return np.asarray(remove_roundoff(self.U.astype(float)) @ self.Sigma)

    def is_repeated(self, j: int) -> bool:
        """Return whether eigenvalue ``j`` occurs again. Two floats need only agree to roundoff."""
        root = self.eigenvalues[j]
        others = (other for i, other in enumerate(self.eigenvalues) if i != j)
        if isinstance(root, float):
            estimates = (other for other in others if isinstance(other, float))
            return any(math.isclose(root, x, rel_tol=ROUNDOFF_TOLERANCE) for x in estimates)
        return any(other == root and not isinstance(other, float) for other in others)

    def shifted(self, j: int) -> Numbers:
        """AᵀA − λI, which sends column j of V to zero."""
        root = self.eigenvalues[j]
        shift = float(root) if isinstance(root, QuadraticRoot) else root
        return np.asarray(self.gram - identity(len(self.gram)) * np.array(shift))


class Form(NamedTuple):
    """How many columns of U and of V a form of the SVD keeps."""

    left: int
    right: int

    def numbers(self, m: int, n: int) -> int:
        """The numbers stored, with Σ held as a list of its values."""
        return m * self.left + min(self) + n * self.right


def full_svd(A: Numbers) -> FullSVD:
    """The entries of A are fractions, or floats that approximate irrational numbers."""
    gram, svd = multiply_without_roundoff(A.T, A), worked_svd(A)
    eigenvalues = [*svd.squares, *[Fraction(0)] * (len(gram) - svd.rank)]
    polynomial = (
        characteristic_polynomial(gram)
        if is_rational(gram)
        else [Fraction(1), *np.poly(np.array(eigenvalues, dtype=float))[1:].tolist()]
    )
    s = [
        sqrt(square) if isinstance(square, Fraction) else sigma
        for square, sigma in zip(svd.squares, svd.s, strict=True)
    ]
    Sigma = diagonal(np.array(s, dtype=object), (len(A), len(gram)))
    U, V = _completed(svd.U, A), _completed(svd.V, A.T)
    return FullSVD(A, gram, polynomial, eigenvalues, svd, U, Sigma, V)


def forms(m: int, n: int, rank: int, kept: int) -> dict[str, Form]:
    sides = {"thin": min(m, n), "compact": rank, "truncated": kept}
    return {"full": Form(m, n)} | {name: Form(side, side) for name, side in sides.items()}


def reversing(vectors: Numbers, reversed_columns: Sequence[bool]) -> Numbers:
    return np.asarray(vectors * np.where(reversed_columns, -1, 1))


def sign_against(product: Numbers, A: Numbers) -> int:
    """1 if the product is A to rounding, −1 if it is −A, and otherwise 0."""
    return sum(s for s in (1, -1) if np.allclose(product.astype(float), s * A.astype(float)))


def turned_pair(A: Array, degrees: float) -> tuple[Array, Array, Array]:
    """The axes turned by this angle, their images, and the dot products of those images."""
    V = remove_roundoff(rotation(np.radians(degrees)))
    images = remove_roundoff(A @ V)
    return V, images, remove_roundoff(images.T @ images)


def smallest_value_two_ways(epsilon: float) -> tuple[float, float]:
    """σ₂ of Läuchli's [1 1; ε 0; 0 ε], which is ε: through AᵀA in floating point, and directly."""
    A = np.array([[1, 1], [epsilon, 0], [0, epsilon]])
    through_gram = np.sqrt(max(0, np.linalg.eigvalsh(A.T @ A)[0]))
    return float(through_gram), float(np.linalg.svd(A, compute_uv=False)[-1])


def _completed(basis: Numbers, spanned: Numbers) -> Numbers:
    """``basis``, which spans the columns of ``spanned``, extended to the whole space."""
    if is_rational(spanned):
        rest = unit_columns(complement(spanned))
    else:
        rest = np.linalg.qr(basis.astype(float), mode="complete").Q[:, basis.shape[1] :]
    return np.hstack([basis, rest])
