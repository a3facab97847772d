import numpy as np
import pytest
from scipy.sparse import csr_array

from core import InputError, exact_svd
from core.models.convergence import StoppedShort
from core.models.nmf import nmf
from core.models.pieces import pieces_of
from core.tables.samples import sample_table


def parts(seed):
    rng = np.random.default_rng(seed)
    W, H = (rng.random(shape) * (rng.random(shape) < 0.5) for shape in [(40, 4), (4, 30)])
    return W @ H


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("scale", [1e-150, 1, 1e150])
def test_recovers_a_product_of_non_negative_parts(seed, scale):
    A = parts(seed)
    fit = nmf(scale * A, 4, tolerance=1e-7)
    assert min(fit.W.min(), fit.H.min()) >= 0
    np.testing.assert_allclose(fit.W @ fit.H / scale, A, atol=1e-4)


def test_on_the_digits_it_is_stationary_and_no_better_than_the_svd():
    A = sample_table("digits").values.T
    fit = nmf(A, 16, tolerance=1e-8)
    residual = fit.W @ fit.H - A
    assert fit.error == pytest.approx(np.linalg.norm(residual) / np.linalg.norm(A))
    assert np.linalg.norm(residual) > np.linalg.norm(np.linalg.svd(A, compute_uv=False)[16:])
    # At a minimum, each entry is zero with an uphill gradient, or has no gradient.
    assert np.abs(np.minimum(fit.H, fit.W.T @ residual)).max() < 1e-3 * fit.H.max()


def test_sparse_and_dense_agree():
    dense, sparse = nmf(parts(0), 3), nmf(csr_array(parts(0)), 3)
    np.testing.assert_allclose(sparse.W @ sparse.H, dense.W @ dense.H, atol=1e-8)


def test_reports_each_step_and_says_when_it_stops_short():
    reports = []
    with pytest.warns(StoppedShort, match="NMF stopped short after 2 steps"):
        fit = nmf(parts(0), 4, max_steps=2, progress=reports.append)
    assert [report.steps for report in reports] == [1, 2]
    assert not fit.convergence.converged


@pytest.mark.parametrize("A", [[[1, -1], [1, 1]], [[0, 0], [0, 0]], [[1, np.nan], [1, 1]]])
def test_refuses_what_it_cannot_factorise(A):
    with pytest.raises(InputError):
        nmf(A, 1)


def test_the_pieces_of_a_column_add_up_to_it_and_only_the_svds_cancel():
    chance = np.random.default_rng(0)
    A = chance.random((12, 3)) @ chance.random((3, 20))
    by_svd, by_nmf = pieces_of(exact_svd(A, 3), 5), pieces_of(nmf(A, 3, tolerance=2e-4), 5)
    np.testing.assert_allclose(by_svd.sums[-1], A[:, 5])
    np.testing.assert_allclose(by_nmf.sums[-1], A[:, 5], atol=0.02)
    assert by_svd.weighted.min() < 0 <= by_nmf.weighted.min()
