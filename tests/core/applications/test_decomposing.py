import numpy as np
import pytest
import scipy.sparse
from numpy.testing import assert_allclose

from core import InputError
from core.applications import decomposing
from core.applications.advice import gather_evidence, suggest_method
from core.applications.gaps import treat_gaps
from core.tables.samples import sample_table
from core.tables.table import Table, numbered


def table_of(values):
    return Table(values, numbered(values.shape[1]))


def decompose(values, centre=True, standardise=False, gaps="means"):
    table = table_of(values)
    treated = treat_gaps(table, gaps)
    return decomposing.decompose(table, treated, centre=centre, standardise=standardise)


def rank_three(noise=0.0):
    chance = np.random.default_rng(0)
    A = chance.normal(size=(80, 3)) @ chance.normal(size=(3, 30))
    return A + 50 + noise * chance.normal(size=A.shape)


@pytest.mark.parametrize("centre", [True, False])
@pytest.mark.parametrize("standardise", [True, False])
def test_full_rank_returns_the_table_in_its_own_units(centre, standardise):
    X = sample_table("penguins").values
    found = decompose(X, centre, standardise, "drop")
    assert len(found.rows) == 342
    assert_allclose(found.approximation(4), X[found.rows])


def test_a_low_rank_fit_fills_gaps_far_better_than_means():
    A = rank_three()
    gaps = np.random.default_rng(1).random(A.shape) < 0.2
    errors = {
        how: np.std((decompose(np.where(gaps, np.nan, A), gaps=how).approximation(30) - A)[gaps])
        for how in ("means", "model")
    }
    assert errors["model"] < errors["means"] / 10


@pytest.mark.parametrize("shape", [(2000, 40), (40, 2000)])
def test_a_large_table_gets_a_low_rank_fit_too(shape):
    chance = np.random.default_rng(0)
    A = chance.normal(size=(shape[0], 3)) @ chance.normal(size=(3, shape[1])) + 50
    gaps = chance.random(shape) < 0.1
    table = table_of(np.where(gaps, np.nan, A))
    model, means = (np.std(treat_gaps(table, how).values - A) for how in ("model", "means"))
    assert model < means / 100


def test_the_rules_find_a_clear_rank():
    assert set(decompose(rank_three(0.05)).suggested_ranks().values()) == {3}


def test_a_sparse_matrix_has_the_curves_of_its_dense_form():
    A = scipy.sparse.random_array((300, 40), density=0.1, rng=0).tocsr()
    s = np.linalg.svd(A.toarray(), compute_uv=False)
    assert_allclose(decompose(A).curves.energy[1:], np.cumsum(s**2) / np.sum(s**2))


@pytest.mark.parametrize("form", [np.asarray, scipy.sparse.csr_array])
def test_leading_singular_values_of_a_flat_spectrum_are_converged(form):
    A = scipy.sparse.random_array((1100, 1050), density=0.005, rng=0).toarray()
    found = decompose(form(A), centre=False)
    s = np.linalg.svdvals(A)
    assert not found.has_all_values
    assert_allclose(found.curves.decay, s[: len(found.svd.s)], rtol=1e-6)
    assert_allclose(found.curves.energy[1:], (np.cumsum(s**2) / np.sum(s**2))[: len(found.svd.s)])


def test_a_large_table_gets_curves_of_the_whole_from_its_leading_terms(monkeypatch):
    monkeypatch.setattr(decomposing, "EXACT_UP_TO", 10)
    monkeypatch.setattr(decomposing, "MOST_TERMS", 5)
    A = rank_three(0.5)
    found = decompose(A)
    error = np.linalg.norm(A - found.approximation(3)) / np.linalg.norm(A - A.mean(axis=0))
    assert (found.has_all_values, found.curves.error[3]) == (False, pytest.approx(error))


@pytest.mark.parametrize(
    ("values", "gaps", "words"),
    [
        (np.full((7, 2), 0.1), "means", "nothing to decompose"),
        (np.array([[1.0, 2]]), "means", "nothing to decompose"),
        (np.array([[1, np.nan], [np.nan, 2]]), "drop", "Every row has a gap"),
    ],
)
def test_a_table_with_nothing_in_it(values, gaps, words):
    with pytest.raises(InputError, match=words):
        decompose(values, gaps=gaps)


def test_each_kind_of_table_gets_its_method():
    spiked, gappy = rank_three(), rank_three()
    spiked[::10, 3], gappy[0, 0] = 1000, np.nan
    counts = np.random.default_rng(0).binomial(3, 0.4, (80, 30)).astype(float)
    kinds = {"svd": rank_three(), "robust": spiked, "completion": gappy, "parts": counts}
    for method, values in kinds.items():
        assert suggest_method(**gather_evidence(table_of(values)).answers) == method
