"""Each algorithm on tall, wide, rank-deficient, graded and repeated-value matrices."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays

from core import InputError
from core.algorithms.blocks import block_svds, merge
from core.algorithms.brand import stream_columns
from core.algorithms.golub_reinsch import golub_reinsch
from core.algorithms.lanczos import lanczos_svd

METHODS = {
    "golub_reinsch": golub_reinsch,
    "lanczos": lambda A: lanczos_svd(A, min(np.shape(A))),
    "brand": lambda A: list(stream_columns(A, min(np.shape(A))))[-1],
    "merging": lambda A: merge(block_svds(A, min(3, np.shape(A)[1]))),
}
each_method = pytest.mark.parametrize("method", METHODS.values(), ids=METHODS)


@st.composite
def with_awkward_spectrum(draw):
    m, n = draw(st.integers(1, 10)), draw(st.integers(1, 10))
    values = st.sampled_from([0, 0, 1, 1, 1 + 1e-9, 3, 1e-7, 1e-15]) | st.floats(0.01, 10)
    s = draw(st.lists(values, min_size=min(m, n), max_size=min(m, n)))
    rng = np.random.default_rng(draw(st.integers(0, 1000)))
    U, V = (np.linalg.qr(rng.standard_normal((size, len(s)))).Q for size in (m, n))
    return (U * s) @ V.T * draw(st.sampled_from([1, 1e-150, 1e150]))


with_exact_zeros = arrays(
    float, array_shapes(min_dims=2, max_dims=2, max_side=7), elements=st.integers(-2, 2)
)


@each_method
@settings(max_examples=120)
@given(A=with_awkward_spectrum() | with_exact_zeros)
def test_agrees_with_lapack(method, A):
    svd, expected = method(A), np.linalg.svdvals(A)
    r, tolerance = len(svd.s), 1e-13 * expected[0]
    np.testing.assert_allclose(np.pad(svd.s, (0, len(expected) - r)), expected, 0, tolerance)
    np.testing.assert_allclose(svd.reconstruct(), A, 0, tolerance)
    np.testing.assert_allclose(svd.U.T @ svd.U, np.eye(r), 0, 1e-13)
    np.testing.assert_allclose(svd.Vt @ svd.Vt.T, np.eye(r), 0, 1e-13)


@each_method
def test_gives_the_published_values(method, reference):
    published = reference["golub_reinsch_8x5"]
    s = method(published["matrix"]).s
    np.testing.assert_allclose(
        np.pad(s, (0, 5 - len(s))), published["singular_values"], 0, published["abs_tol"]
    )


def test_golub_reinsch_keeps_what_the_gram_matrix_loses(reference):
    published = reference["lauchli"]
    s = golub_reinsch(published["matrix"]).s
    np.testing.assert_allclose(s, published["singular_values"], 0, published["abs_tol"])


@each_method
@pytest.mark.parametrize("bad", [np.nan, np.inf])
def test_refuses_what_is_not_finite(method, bad):
    with pytest.raises(InputError, match="row 1, column 2"):
        method([[1, bad], [2, 3]])
