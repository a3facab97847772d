import dataclasses
from fractions import Fraction

import numpy as np
import pytest
import scipy.sparse
from hypothesis import given

from core import InputError, error_split, exact_svd, randomized_svd
from tests.core.svd.matrices import distance_from_orthonormal, seeds, sides, with_values

BOTH = [exact_svd, randomized_svd]


@pytest.mark.parametrize("svd", BOTH)
@pytest.mark.parametrize("name", ["golub_reinsch_8x5", "deerwester", "lauchli"])
def test_published_singular_values(svd, name, reference):
    published = reference[name]
    expected = np.array(published["singular_values"])
    found = svd(published["matrix"], len(expected)).s
    found = np.pad(found, (0, len(expected) - len(found)))
    np.testing.assert_allclose(found, expected, rtol=0, atol=published["abs_tol"])


@given(seeds, sides, sides)
def test_factors_are_orthonormal_and_rebuild_the_matrix(seed, m, n):
    A = np.random.default_rng(seed).standard_normal((m, n))
    svd = exact_svd(A)
    assert max(map(distance_from_orthonormal, (svd.U, svd.Vt.T))) < 1e-13
    assert (np.diff(svd.s) <= 0).all()
    np.testing.assert_allclose(svd.reconstruct(), A, atol=1e-12)
    np.testing.assert_allclose(exact_svd(-A).Vt, svd.Vt, atol=1e-9)
    assert (svd.Vt.max(axis=1) >= 0.9999 * np.abs(svd.Vt).max(axis=1)).all()


@given(seeds, sides, sides)
def test_eckart_young(seed, m, n):
    rng = np.random.default_rng(seed)
    A, k = rng.standard_normal((m, n)), int(rng.integers(1, min(m, n) + 1))
    svd = exact_svd(A)
    nudged = (svd.U[:, :k] * svd.s[:k] + 0.01 * rng.standard_normal((m, k))) @ svd.Vt[:k]
    for norm in ("fro", 2, "nuc"):
        best = np.linalg.norm(A - svd.reconstruct(k), norm)
        for rival in (nudged, randomized_svd(A, k, oversample=0, power_steps=0).reconstruct()):
            assert best <= np.linalg.norm(A - rival, norm) + 1e-11
    assert np.linalg.norm(A - svd.reconstruct(k)) == pytest.approx(np.linalg.norm(svd.s[k:]))


@pytest.mark.parametrize("svd", BOTH)
@pytest.mark.parametrize("scale", [1e-300, 1e-150, 1, 1e150, 1e300])
@pytest.mark.parametrize(
    ("shape", "values"),
    [((1, 7), [5]), ((7, 1), [5]), ((1, 1), [2]), ((6, 4), [3, 3, 3, 1]), ((4, 9), [4, 3, 2, 1])],
)
def test_awkward_shapes_and_scales(svd, scale, shape, values):
    A = with_values(np.random.default_rng(0), *shape, values)
    result = svd(scale * A, len(values))
    np.testing.assert_allclose(result.s / scale, values, rtol=1e-12)
    np.testing.assert_allclose(result.reconstruct() / scale, A, atol=1e-12)


@pytest.mark.parametrize("svd", BOTH)
def test_zero_matrix(svd):
    result = svd(np.zeros((4, 3)), 2)
    assert not result.s.any()
    np.testing.assert_array_equal(result.reconstruct(), np.zeros((4, 3)))


def test_takes_any_real_array_like_and_is_frozen():
    svd = exact_svd([[Fraction(1, 2), 0], [False, 2]])
    np.testing.assert_array_equal(svd.s, [2, 0.5])
    with pytest.raises(dataclasses.FrozenInstanceError):
        svd.s = None
    with pytest.raises(ValueError, match="read-only"):
        svd.s[0] = 1


@pytest.mark.parametrize("call", [*BOTH, lambda A, _: error_split(A, [[1]], [[1]])])
@pytest.mark.parametrize(
    ("A", "cause"),
    [
        ([[1, 2], [np.nan, 1]], "NaN in row 2, column 1"),
        ([[np.inf, 1, 1], [1, 1, 1], [1, 1, 1]], "infinity in row 1, column 1"),
        (np.ma.masked_equal([[1, 2], [3, 4]], 4), "NaN in row 2, column 2"),
        ([[1j, 2]], "complex"),
        ([], "empty"),
        ([[]], "empty"),
        ([[1, 2], [3]], "differ in length"),
        ([["1", "2"]], "non-numeric"),
        ([[1, None]], "non-numeric"),
        ([1, 2, 3], "1 dimension"),
        ([[10**400]], "overflows"),
    ],
)
def test_bad_matrices_are_named(call, A, cause):
    with pytest.raises(InputError, match=cause):
        call(A, 1)


@pytest.mark.parametrize("svd", BOTH)
@pytest.mark.parametrize("rank", [0, -1, 3, 1.5, "2", True])
def test_impossible_ranks(svd, rank):
    with pytest.raises(InputError, match="rank"):
        svd(np.ones((2, 5)), rank)


@pytest.mark.parametrize("svd", BOTH)
def test_a_singular_value_too_large_to_hold(svd):
    with pytest.raises(InputError, match="overflows"):
        svd(np.full((3, 3), 1e308), 1)


def test_sparse_input_is_pointed_to_the_randomized_svd():
    with pytest.raises(InputError, match="randomized_svd"):
        exact_svd(scipy.sparse.eye_array(3))
