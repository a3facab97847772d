"""What Lanczos, Brand, merging and a submatrix give when they stop short of the whole SVD."""

import numpy as np
import pytest
from scipy.sparse import csr_array

from core import InputError
from core.algorithms.blocks import block_svds, merge, preview
from core.algorithms.brand import stream_columns
from core.algorithms.comparison import compare
from core.algorithms.lanczos import lanczos, lanczos_svd
from core.algorithms.sparse_trial import run_trial, sparse_matrix
from core.spectra import low_rank_plus_noise, with_spectrum


def test_lanczos_estimates_rise_to_lapacks_values():
    trial = run_trial(800, 400, steps=30, wanted=5)
    np.testing.assert_allclose(trial.by_svds, trial.by_lapack, rtol=1e-12)
    np.testing.assert_allclose(trial.estimates[-1], trial.by_lapack, rtol=1e-12)
    assert np.nanmin(np.diff(trial.estimates, axis=0)) > -1e-12


def test_lanczos_agrees_with_svds_where_lapack_would_not_fit():
    trial = run_trial(20_000, 10_000, steps=30, wanted=5)
    assert trial.by_lapack is None
    np.testing.assert_allclose(trial.estimates[-1], trial.by_svds, rtol=1e-12)


def test_lanczos_treats_sparse_and_dense_alike():
    A = sparse_matrix(30, 50)
    np.testing.assert_allclose(lanczos_svd(A, 30).reconstruct(), A.toarray(), atol=1e-12)
    with pytest.raises(InputError, match="row 2, column 1"):
        lanczos(csr_array([[1, 0], [np.inf, 1]]), 1)


def test_one_start_sees_one_copy_of_a_repeated_value():
    estimates = lanczos(with_spectrum([5, 5, *np.linspace(1, 0.1, 30)]), 6).estimates(6)
    assert estimates[0] == pytest.approx(5)
    assert estimates[1] <= 1


def test_brand_is_exact_when_it_keeps_the_whole_rank():
    A = low_rank_plus_noise().truth
    *_, svd = stream_columns(A, 5)
    np.testing.assert_allclose(svd.reconstruct(), A, atol=1e-11)


def test_brand_stays_orthonormal_over_a_long_stream():
    A = with_spectrum(0.3 ** np.arange(30), (30, 1500))
    *_, svd = stream_columns(A, 30)
    np.testing.assert_allclose(svd.U.T @ svd.U, np.eye(len(svd.s)), atol=1e-12)
    assert compare(A, svd).gap < 1e-12


def test_truncating_is_what_makes_updating_and_merging_approximate():
    A = low_rank_plus_noise().data
    *_, streamed = stream_columns(A, 3)
    merged = merge([part.truncate(3) for part in block_svds(A, 4)])
    for svd in (streamed, merged):
        check = compare(A, svd)
        assert check.error > check.best_error
        assert (svd.s < check.exact.decay[: len(svd.s)]).all()


def test_a_submatrix_has_smaller_values_in_the_same_shape():
    A = low_rank_plus_noise().data
    s, scaled = preview(A, 50, 40)
    assert s[0] == pytest.approx(58.5, abs=0.05)
    assert (s < np.linalg.svdvals(A)[:40]).all()
    assert np.argmax(s[:20] / s[1:21]) == 4
    assert scaled[0] == pytest.approx(204.3, rel=0.15)
