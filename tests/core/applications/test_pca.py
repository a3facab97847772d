import numpy as np
import pytest
from numpy.testing import assert_allclose

from core import InputError, pca
from core.applications.preprocessing import fit_scaling
from core.svd.exact import sign_rule
from core.tables.samples import sample_table


def test_iris_gives_the_published_variances(reference):
    variances = pca(sample_table("iris").values).variances
    assert_allclose(variances, reference["iris_pca"]["variances"], atol=1e-8)


def test_centring_changes_the_first_direction():
    X = [[9, 11], [10, 10], [11, 9]]
    assert_allclose(pca(X).directions[0], np.array([1, -1]) / np.sqrt(2))
    assert_allclose(pca(X, centre=False).directions[0], np.array([1, 1]) / np.sqrt(2))


@pytest.mark.parametrize("shape", [(30, 4), (3000, 40), (150, 150), (40, 500), (20000, 1)])
@pytest.mark.parametrize("smallest", [1, 1e-4, 1e-30])
@pytest.mark.parametrize("scale", [1, 1e-150, 1e150])
def test_every_shape_and_spectrum_agrees_with_lapack(shape, smallest, scale):
    chance = np.random.default_rng(0)
    r = min(shape)
    U, V = (np.linalg.qr(chance.normal(size=(side, r))).Q for side in shape)
    X = scale * (U * np.geomspace(1, smallest, r)) @ V.T
    found = pca(X)
    s = np.linalg.svd(X - X.mean(axis=0), compute_uv=False)
    assert_allclose(found.singular_values, s, rtol=1e-10, atol=1e-13 * s[0])
    assert (np.diff(found.singular_values) <= 0).all()
    assert_allclose(found.directions @ found.directions.T, np.eye(r), atol=1e-12)
    assert_allclose(np.linalg.norm(found.scores / scale, axis=0), s / scale, atol=1e-12)
    assert_allclose(found.reconstruct(), X, atol=1e-13 * scale)
    assert (sign_rule(found.directions) == 1).all()


def test_a_large_offset_costs_no_more_than_its_own_digits():
    X = np.random.default_rng(0).normal(size=(5000, 4))
    assert_allclose(pca(X + 1e8).variances, pca(X).variances, rtol=1e-7)


def test_standardising_gives_the_correlation_matrix_and_is_undone():
    X = sample_table("iris").values
    found = pca(np.column_stack([X, np.full(len(X), 0.1)]), standardise=True)
    assert_allclose(found.variances, [*np.linalg.eigvalsh(np.corrcoef(X.T))[::-1], 0], atol=1e-12)
    assert_allclose(found.reconstruct()[:, :4], X)


def test_scaling_uses_the_known_entries():
    X = np.array([[1, np.nan], [3, 10], [np.nan, 30]])
    scaling = fit_scaling(X, standardise=True)
    assert_allclose([scaling.offset, scaling.scale], [[2, 20], np.sqrt([2, 200])])


@pytest.mark.parametrize(
    ("X", "words"),
    [([[1, 2]], "two samples"), ([[1], [np.nan]], "NaN in row 2"), ([[1e200], [0]], "overflows")],
)
def test_bad_input(X, words):
    with pytest.raises(InputError, match=words):
        pca(X)
