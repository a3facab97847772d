import numpy as np
import pytest

from core import InputError, read_table
from core.models import completion
from core.models.completion import als, hide, mean_fill, rmse, soft_impute
from core.models.erasing import erased
from core.models.ratings import ratings_from
from core.models.recommenders import usual_penalty
from core.models.shrinkage import SpectrumShrinker
from core.tables.table import Table

nan = np.nan


def low_rank(shape, rank, seed=0):
    rng = np.random.default_rng(seed)
    return rng.normal(size=(shape[0], rank)) @ rng.normal(size=(rank, shape[1]))


def shrunk_by_lapack(A, threshold):
    U, s, Vt = np.linalg.svd(A, full_matrices=False)
    return U * np.maximum(s - threshold, 0) @ Vt


@pytest.mark.parametrize("shape", [(200, 150), (150, 200), (900, 20), (3, 3), (1, 5)])
@pytest.mark.parametrize("threshold", [1e-9, 5, 1e4])
def test_shrinking_a_spectrum_agrees_with_lapack(shape, threshold):
    A = low_rank(shape, 12) + 1e-7 * low_rank(shape, 150, seed=1)
    shrunk = SpectrumShrinker()(A, threshold)
    np.testing.assert_allclose(shrunk, shrunk_by_lapack(A, threshold), atol=1e-10)


def test_soft_impute_shrinks_and_so_does_not_match_the_known_entries():
    model = soft_impute(np.diag([5, 3, 0]), 1, centre=False).model
    np.testing.assert_allclose(model, np.diag([4, 2, 0]), atol=1e-12)


def test_the_gap_among_fives_is_five():
    fit = als([[5, 5], [5, nan]], 1, 1e-6, centre=False, tolerance=1e-9)
    assert fit.filled[1, 1] == pytest.approx(5, abs=1e-4)


@pytest.mark.parametrize("scale", [1e-150, 1, 1e150])
def test_both_recover_low_rank_from_half_its_entries(scale):
    A = low_rank((80, 60), 3)
    seen, hidden = hide(scale * A, 0.5)
    options = {"penalty": 1e-3 * scale, "centre": False, "tolerance": 1e-6}
    for fit in (als(seen, 3, **options), soft_impute(seen, **options, max_steps=2000)):
        assert rmse(fit.filled / scale, A, hidden) < 1e-3
        np.testing.assert_array_equal(fit.filled[~hidden], seen[~hidden])


def test_both_reach_the_one_minimum_of_the_penalised_problem():
    seen, hidden = hide(low_rank((120, 100), 4) + 0.02 * low_rank((120, 100), 100, seed=1), 0.4)
    X = soft_impute(seen, 8, centre=False, tolerance=1e-9).model
    np.testing.assert_allclose(shrunk_by_lapack(np.where(hidden, X, seen), 8), X, atol=1e-6)
    factored = als(seen, 6, 8, centre=False, tolerance=1e-9, max_steps=1000).model
    np.testing.assert_allclose(factored, X, atol=1e-5)


def test_an_empty_row_or_column_gets_the_means():
    A = [[1, 4, nan], [3, 8, nan], [nan, nan, nan]]
    for filled in (mean_fill(A), als(A, 1, 0.1).filled, soft_impute(A, 0.1).filled):
        np.testing.assert_allclose(filled[2], [2, 6, 4], atol=1e-12)


def test_a_flat_matrix_stays_flat():
    A = [[7, 7], [7, nan]]
    assert als(A, 2, 1).filled[1, 1] == soft_impute(A, 1).filled[1, 1] == 7


def test_interpolation_follows_each_row():
    assert completion.interpolate_rows([[nan, 1, nan, 5]]).tolist() == [[1, 1, 3, 5]]


def test_the_brush_erases_along_its_stroke():
    mask = erased("none", ";10 20 60 20;90 90")
    assert mask[20, 10:61].all()
    assert mask[90, 90]
    assert not mask[30:80].any()


@pytest.mark.parametrize(
    ("A", "penalty"), [([[nan]], 1), ([[1, np.inf]], 1), ([[1, 2]], 0), ([[1, 2]], nan)]
)
def test_bad_input_is_refused(A, penalty):
    with pytest.raises(InputError):
        soft_impute(A, penalty)
    with pytest.raises(InputError):
        als(A, 1, penalty)


def test_cuisines_are_completed_to_an_rmse_of_078(testdata):
    table = read_table((testdata / "tables" / "cuisines.csv").read_bytes(), "cuisines.csv")
    A, errors = table.values, []
    for seed in range(5):
        seen, hidden = hide(A, seed=seed)
        penalty = usual_penalty(ratings_from(Table(seen, table.column_labels)))
        fills = mean_fill(seen), als(seen, 8, penalty).filled, soft_impute(seen, penalty).filled
        errors.append([rmse(filled, A, hidden) for filled in fills])
    means, *completed = np.mean(errors, axis=0)
    assert means == pytest.approx(0.88, abs=0.01)
    assert max(completed) <= 0.78
