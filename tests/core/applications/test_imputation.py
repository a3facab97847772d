import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays
from numpy.testing import assert_allclose, assert_array_equal

from core import InputError, fill_missing_values, read_table
from core.models.completion import hide, rmse


def make_low_rank(row_count, column_count, rank):
    generator = np.random.default_rng(0)
    return generator.normal(size=(row_count, rank)) @ generator.normal(size=(rank, column_count))


def compute_fill_error(A):
    """The error on a random 5% of the entries, relative to that of the column means."""
    missing = np.random.default_rng(1).random(A.shape) < 0.05
    filled = fill_missing_values(np.where(missing, np.nan, A))
    assert_array_equal(filled[~missing], A[~missing])
    scale = A.std(axis=0)
    errors, deviations = (filled - A) / scale, (A - A.mean(axis=0)) / scale
    return np.linalg.norm(errors[missing]) / np.linalg.norm(deviations[missing])


@pytest.mark.parametrize(
    "size",
    [
        (12, 8, 2),
        (3000, 20, 3),
        (3001, 20, 3),
        (20, 3001, 3),
        (50_000, 20, 3),
        (5000, 10, 5),
        (10, 5000, 3),
        (200, 200, 60),
        (1000, 1000, 25),
    ],
    ids=str,
)
def test_exactly_low_rank_table_is_recovered_at_any_size(size):
    assert compute_fill_error(make_low_rank(*size)) < 0.01


@pytest.mark.parametrize("shape", [(500, 30), (16, 2000)])
def test_column_units_and_offsets_do_not_matter(shape):
    scales = np.logspace(-100, 100, shape[1])
    assert compute_fill_error((make_low_rank(*shape, 3) + 1000) * scales) < 0.01


@pytest.mark.parametrize("row_count", [2, 3, 4])
def test_one_known_entry_determines_a_column_of_a_rank_one_table(row_count):
    A = np.outer(np.arange(1.0, row_count + 1), np.arange(1.0, 101))
    incomplete = A.copy()
    incomplete[1:, 41] = np.nan
    assert_allclose(fill_missing_values(incomplete), A, rtol=1e-3)


def test_gaussian_table_is_filled_almost_as_well_as_by_its_true_covariance():
    generator = np.random.default_rng(0)
    W = generator.normal(size=(3, 12))
    A = generator.normal(size=(4000, 3)) @ W + generator.normal(size=(4000, 12))
    precision = np.linalg.inv(W.T @ W + np.eye(12))
    missing = np.eye(12, dtype=bool)[generator.integers(12, size=4000)]
    conditional_means = A - A @ precision / precision.diagonal()
    filled = fill_missing_values(np.where(missing, np.nan, A))
    assert rmse(filled, A, missing) < 1.03 * rmse(conditional_means, A, missing)


def test_pure_noise_is_not_overfitted():
    assert compute_fill_error(np.random.default_rng(0).normal(size=(200, 50))) < 1.02


def test_real_ratings_are_filled_as_well_as_by_soft_impute(testdata):
    A = read_table((testdata / "tables" / "cuisines.csv").read_bytes(), "cuisines.csv").values
    training, hidden = hide(A)
    assert rmse(fill_missing_values(training), A, hidden) < 0.78


def test_empty_row_and_constant_column_get_means():
    A = np.column_stack([make_low_rank(20, 4, 1), np.full(20, 7.0)])
    A[0], A[1, 4], A[2, 0] = np.nan, np.nan, np.nan
    filled = fill_missing_values(A)
    assert_allclose(filled[0], np.nanmean(A, axis=0))
    assert_allclose(filled[:, 4], 7)


@given(
    arrays(
        float,
        array_shapes(min_dims=2, max_dims=2),
        elements=st.sampled_from([np.nan, 0, 1, -2.5]),
        fill=st.nothing(),
    )
)
def test_small_table_is_filled_with_finite_values_and_keeps_known_entries(A):
    known = ~np.isnan(A)
    if known.any():
        filled = fill_missing_values(A)
        assert np.isfinite(filled).all()
        assert_array_equal(filled[known], A[known])
        assert_array_equal(np.isnan(A), ~known)


@pytest.mark.parametrize(
    ("A", "cause"), [([[np.nan]], "missing"), ([[1, np.inf], [np.nan, 2]], "infinity")]
)
def test_invalid_input_names_the_cause(A, cause):
    with pytest.raises(InputError, match=cause):
        fill_missing_values(A)
