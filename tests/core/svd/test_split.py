import numpy as np
import pytest
from hypothesis import given

from core import InputError, error_split
from tests.core.svd.matrices import orthonormal, seeds, sides


@given(seeds, sides, sides)
def test_the_identity_holds_for_any_c(seed, m, n):
    rng = np.random.default_rng(seed)
    A, Q = rng.standard_normal((m, n)), orthonormal(rng, m, int(rng.integers(1, m + 1)))
    C = 3 * rng.standard_normal((Q.shape[1], n))
    split, best = error_split(A, Q, C), error_split(A, Q, Q.T @ A)
    assert split.total == pytest.approx(np.linalg.norm(A - Q @ C) ** 2)
    assert split.outside + split.inside == pytest.approx(split.total)
    assert (best.outside, best.inside) == pytest.approx((split.outside, 0))


@pytest.mark.parametrize("scale", [1e-150, 1e150])
def test_extreme_entries(scale):
    split = error_split([[3 * scale], [4 * scale]], [[1], [0]], [[scale]])
    squares = np.array([split.outside, split.inside, split.total])
    np.testing.assert_allclose(squares / scale**2, [16, 4, 20])


@pytest.mark.parametrize(
    ("Q", "C", "cause"),
    [
        ([[1], [1]], [[1, 1]], "not orthonormal"),
        ([[1]], [[1, 1]], "Q is 1 × 1"),
        ([[1], [0]], [[1]], "C is 1 × 1"),
    ],
)
def test_misfits_are_named(Q, C, cause):
    with pytest.raises(InputError, match=cause):
        error_split(np.eye(2), Q, C)
