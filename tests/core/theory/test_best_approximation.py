import numpy as np
import pytest

from core import exact_svd
from core.theory.flags import flag
from core.theory.layers import selections, switched_layers
from core.theory.norms import NORMS, cleaned_svd, least_error
from core.theory.rivals import best_pair, contest, pair_errors, small_matrix

NUMPY_NAMES = {"spectral": 2, "frobenius": "fro", "nuclear": "nuc"}


@pytest.mark.parametrize(
    ("name", "rank"), [("stripes", 1), ("cross", 2), ("greek", 3), ("diagonal", 36)]
)
def test_flags_have_the_ranks_that_the_lesson_states(name, rank):
    assert np.linalg.matrix_rank(flag(name)) == rank
    assert np.count_nonzero(cleaned_svd(flag(name)).s) == rank


@pytest.mark.parametrize("norm", NORMS)
@pytest.mark.parametrize("rank", range(6))
def test_the_least_error_is_the_norm_of_the_residual(norm, rank):
    A = small_matrix(1)
    svd = exact_svd(A)
    expected = np.linalg.norm(A - svd.reconstruct(rank), NUMPY_NAMES[norm])
    assert least_error(svd.s, rank, norm) == pytest.approx(expected, abs=1e-12)


@pytest.mark.parametrize("A", [flag("disc"), flag("cross"), np.ones((1, 5)), np.zeros((3, 3))])
def test_each_selection_has_the_rank_and_error_of_its_sum(A):
    svd = cleaned_svd(A)
    layers, table = switched_layers(svd, 4), selections(svd.s, 4)
    for bits in range(16):
        chosen = layers[[i for i in range(4) if bits >> i & 1]].sum(axis=0)
        assert table.errors[bits] == pytest.approx(np.linalg.norm(A - chosen), abs=1e-10)
        assert table.ranks[bits] == np.linalg.matrix_rank(chosen, tol=1e-9)
        assert table.least[bits] <= table.errors[bits] + 1e-12


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("rank", [1, 2, 4])
def test_rivals_come_close_but_gain_on_no_singular_value(seed, rank):
    played = contest(small_matrix(seed), rank, seed=seed)
    assert (played.residual_values >= np.pad(played.s[rank:], (0, rank)) - 1e-12).all()
    for norm in NORMS:
        assert not played.winners(norm).any()
        assert played.errors(norm).min() < played.record(norm) + 0.01 * played.s[0]
    assert played.winners("entry").any()


def test_the_svd_loses_in_the_largest_entry():
    A = np.diag([2.0, 1])
    assert pair_errors(A, best_pair(A)) == pytest.approx({"frobenius": 1, "entry": 1})
    even = np.array([[2, 1], [2 / 3, 1 / 3]])
    assert pair_errors(A, even) == pytest.approx({"frobenius": 4 / 3, "entry": 2 / 3})
