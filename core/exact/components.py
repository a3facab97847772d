"""Principal components as they are found by hand."""

from dataclasses import dataclass

from .by_hand import full_svd
from .surds import Numbers


@dataclass(frozen=True, eq=False)
class WorkedPCA:
    """``centred`` = UΣVᵀ, in the thin form."""

    mean: Numbers
    centred: Numbers
    U: Numbers
    Sigma: Numbers
    V: Numbers
    scores: Numbers
    variances: Numbers


def worked_pca(X: Numbers) -> WorkedPCA:
    """X holds fractions, with a sample in each row and no more columns than rows."""
    m, n = X.shape
    mean = X.sum(axis=0) / m
    svd = full_svd(X - mean)
    s = svd.Sigma.diagonal()
    return WorkedPCA(
        mean, svd.A, svd.U[:, :n], svd.Sigma[:n], svd.V, svd.A @ svd.V, s * s / (m - 1)
    )
