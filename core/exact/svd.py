"""The SVD as it is found by hand, from the eigenvectors of AᵀA."""

import math
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from ..svd.exact import SVD, exact_svd, sign_rule
from .jacobi import compute_jacobi_svd
from .rational import (
    characteristic_polynomial,
    common_denominator,
    complement,
    identity,
    rational_root_near,
)
from .surds import Number, Numbers, is_rational, sqrt, unit_columns

# In decimals, a singular value below this share of the first is taken for zero.
NEGLIGIBLE = 1e-14
# Up to this condition number, LAPACK gives every σ² to well within the relative ROOT_TOLERANCE.
MAX_LAPACK_CONDITION = 1e3
ROOT_TOLERANCE = 1e-11


@dataclass(frozen=True)
class QuadraticRoot:
    """``centre`` + ``offset``, where the offset is a surd."""

    centre: Fraction
    offset: Number

    def __float__(self) -> float:
        if float(self.offset) > 0:
            return float(self.centre) + float(self.offset)
        # The smaller root is the product of both over the larger, which avoids cancellation.
        product = self.centre**2 - self.offset * self.offset
        return float(product) / (float(self.centre) - float(self.offset))


type Eigenvalue = "Number | QuadraticRoot"


@dataclass(frozen=True, eq=False)
class WorkedSVD:
    """The compact SVD of an m × n matrix of rank r. It is exact if every σ² is a fraction."""

    U: Numbers  # m × r
    s: Numbers  # r
    V: Numbers  # n × r
    squares: list[Eigenvalue]  # σ², each exact where it can be, even if the vectors are not

    @property
    def rank(self) -> int:
        return len(self.s)

    def truncated(self, k: int) -> Numbers:
        """The sum of the leading k layers."""
        return np.asarray((self.U[:, :k] * self.s[:k]) @ self.V[:, :k].T)


def worked_svd(A: Numbers) -> WorkedSVD:
    """The entries may be surds, as those of QᵀA are, or decimals."""
    if not A.any():
        return WorkedSVD(A[:, :0], np.zeros(0), A.T[:, :0], [])
    G, svd = A.T @ A, exact_svd(A.astype(float))
    if not is_rational(G):
        r = int((svd.s > NEGLIGIBLE * svd.s[0]).sum())
        return _convert_svd(svd.truncate(r), list(svd.s[:r] ** 2))

    polynomial = characteristic_polynomial(G)
    r = max(power for power, coefficient in enumerate(polynomial) if coefficient)
    is_accurate = svd.s[0] <= MAX_LAPACK_CONDITION * svd.s[r - 1]
    svd = svd.truncate(r) if is_accurate else compute_jacobi_svd(A, r)
    estimates = (svd.s**2).tolist()
    roots, eigenspaces = _find_rational_eigenpairs(G, polynomial, estimates)
    found = [root for root in roots if root]
    if len(found) == r:
        V = unit_columns(np.hstack(eigenspaces))
        V *= sign_rule(V.T.astype(float)).astype(int)
        s = np.array([sqrt(root) for root in found], dtype=object)
        return WorkedSVD(A @ V / s, s, V, list(found))
    pair = _last_two_roots(G, found) if len(found) == r - 2 else []
    squares = [
        root or (pair.pop(0) if pair else estimate)
        for root, estimate in zip(roots, estimates, strict=True)
    ]
    return _convert_svd(svd, squares)


def _convert_svd(svd: SVD, squares: list[Eigenvalue]) -> WorkedSVD:
    return WorkedSVD(svd.U, svd.s, svd.Vt.T, squares)


def _find_rational_eigenpairs(
    G: Numbers, polynomial: list[Fraction], estimates: list[float]
) -> tuple[list[Fraction | None], list[Numbers]]:
    """Return each estimate's eigenvalue if it is rational, and an orthogonal basis for each."""
    scale = common_denominator(G)
    roots: list[Fraction | None] = []
    eigenspaces: dict[Fraction, Numbers] = {}
    for estimate in estimates:
        root = rational_root_near(polynomial, scale, estimate)
        # From an irrational eigenvalue, Newton's method can reach a different, rational one.
        if root is None or not math.isclose(root, estimate, rel_tol=ROOT_TOLERANCE):
            roots.append(None)
            continue
        if root not in eigenspaces:
            # G − λI is symmetric, so its null space is the complement of its columns.
            eigenspaces[root] = complement(G - root * identity(len(G)))
        roots.append(root if roots.count(root) < eigenspaces[root].shape[1] else None)
    return roots, list(eigenspaces.values())


def _last_two_roots(G: Numbers, others: list[Fraction]) -> list[Eigenvalue]:
    """The two remaining eigenvalues, from their sum and the sum of their squares."""
    centre = Fraction(sum(G.diagonal()) - sum(others), 2)
    spread = ((G * G).sum() - sum(root**2 for root in others)) / 2 - centre**2
    if spread <= 0 or isinstance(offset := sqrt(spread), Fraction):
        return []
    return [QuadraticRoot(centre, offset), QuadraticRoot(centre, -offset)]
