import numpy as np
import pytest
import scipy.sparse
from hypothesis import given
from hypothesis import strategies as st

from core import InputError, error_split, exact_svd, randomized_stages, randomized_svd
from tests.core.svd.matrices import distance_from_orthonormal, seeds, sides, with_values


def householder_answer(A, k, omega, power_steps):
    """The textbook algorithm, on LAPACK's QR alone."""
    Q = np.linalg.qr(A @ omega)[0]
    for _ in range(power_steps):
        Q = np.linalg.qr(A @ np.linalg.qr(A.T @ Q)[0])[0]
    U, s, Vt = np.linalg.svd(Q.T @ A, full_matrices=False)
    return (Q @ U[:, :k] * s[:k]) @ Vt[:k]


def error(A, answer):
    return np.linalg.norm(A.astype(float) - answer) / np.linalg.norm(A.astype(float))


@pytest.mark.parametrize(
    ("power_steps", "total"), [(0, 105 / 17), (1, 344085 / 65537), (2, 1409286165 / 268435457)]
)
def test_the_five_by_five_example(power_steps, total):
    A, omega = np.diag([4, 3, 2, 1, 0.5]), np.eye(5, 4)
    omega[4, 0] = 2
    run = randomized_stages(A, 2, omega=omega, power_steps=power_steps)
    split = error_split(A, run.Q, run.small.reconstruct())
    assert (split.inside, split.total) == pytest.approx((5, total), rel=1e-13)
    assert np.linalg.norm(A - run.result.reconstruct()) ** 2 == pytest.approx(total, rel=1e-13)


@pytest.mark.parametrize("power_steps", [0, 2])
def test_a_sample_of_rank_one_invents_no_second_direction(power_steps):
    svd = randomized_svd(np.eye(3), 2, omega=[[1, 1], [0, 0], [0, 0]], power_steps=power_steps)
    assert len(svd.s) == 1
    np.testing.assert_allclose(svd.reconstruct(), np.diag([1, 0, 0]), atol=1e-15)


@given(seeds, sides, sides, st.integers(0, 3), st.sampled_from([np.float32, np.float64]))
def test_low_rank_is_recovered_exactly(seed, m, n, power_steps, dtype):
    rng = np.random.default_rng(seed)
    rank = int(rng.integers(1, min(m, n) + 1))
    A = with_values(rng, m, n, rng.uniform(1, 10, rank)).astype(dtype)
    svd = randomized_svd(A, min(m, n, rank + 3), power_steps=power_steps, seed=seed)
    rounding = np.finfo(dtype).eps
    assert len(svd.s) == rank
    assert {factor.dtype for factor in (svd.U, svd.s, svd.Vt)} == {np.dtype(dtype)}
    assert error(A, svd.reconstruct()) < 200 * rounding
    assert max(map(distance_from_orthonormal, (svd.U, svd.Vt.T))) < 200 * rounding


@pytest.mark.parametrize("power_steps", [0, 2, 20])
@pytest.mark.parametrize(("dtype", "scale"), [("f8", 1), ("f4", 1), ("f4", 1e30), ("f4", 1e-25)])
@pytest.mark.parametrize("k", [3, 10, 20])
@pytest.mark.parametrize(
    "values",
    [10 ** (-np.arange(80) / 2), 1 / np.arange(1, 81), np.ones(7), np.ones(80)],
    ids=["steep", "slow", "low rank", "flat"],
)
def test_as_accurate_as_householder(values, k, dtype, scale, power_steps):
    A = (scale * with_values(np.random.default_rng(k), 120, 90, values)).astype(dtype)
    run = randomized_stages(A, k, power_steps=power_steps)
    rounding = np.finfo(dtype).eps
    textbook = error(A, householder_answer(A, k, run.omega, power_steps))
    assert error(A, run.result.reconstruct()) <= 1.001 * textbook + 20 * rounding
    factors = run.Q, run.result.U, run.result.Vt.T
    assert max(map(distance_from_orthonormal, factors)) < 100 * rounding


def test_agrees_with_the_exact_svd_in_sign():
    A = with_values(np.random.default_rng(0), 40, 30, [9, 5, 2])
    np.testing.assert_allclose(randomized_svd(A, 3).U, exact_svd(A, 3).U, atol=1e-12)


def test_the_seed_decides_the_draw():
    A = np.random.default_rng(0).standard_normal((50, 40))
    first, again, other = (randomized_svd(A, 3, seed=seed).s for seed in (1, 1, 2))
    np.testing.assert_array_equal(first, again)
    assert (first != other).all()


@pytest.mark.parametrize("kind", [scipy.sparse.coo_matrix, scipy.sparse.csc_array])
@pytest.mark.parametrize("dtype", [np.float32, np.int64])
def test_sparse_gives_the_dense_answer(kind, dtype):
    A = np.random.default_rng(0).poisson(0.3, (60, 45)).astype(dtype)
    sparse, dense = randomized_svd(kind(A), 5), randomized_svd(A, 5)
    assert sparse.U.dtype == dense.U.dtype
    np.testing.assert_allclose(sparse.reconstruct(), dense.reconstruct(), atol=1e-4)


@pytest.mark.parametrize(
    ("A", "options", "cause"),
    [
        (scipy.sparse.csr_array([[0, np.nan]]), {}, "NaN in row 1, column 2"),
        (scipy.sparse.csr_array([[0, 1j]]), {}, "complex"),
        (np.eye(2), {"omega": np.ones((3, 2))}, "omega is 3 × 2"),
        (np.eye(2), {"omega": [[np.inf], [1]]}, "omega has an infinity"),
        (np.eye(2), {"oversample": -1}, "oversample"),
        (np.eye(2), {"power_steps": 0.5}, "power_steps"),
        (np.eye(2), {"seed": -1}, "seed"),
    ],
)
def test_bad_options_are_named(A, options, cause):
    with pytest.raises(InputError, match=cause):
        randomized_svd(A, 1, **options)
