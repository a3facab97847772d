"""Each wrong method fails as the lesson says, and the right one beside it does not."""

from fractions import Fraction
from itertools import product

import numpy as np
import pytest
import scipy.linalg

from core.algorithms.recording import record
from core.pitfalls import (
    contagion,
    digits,
    memory,
    perturbation,
    power_steps,
    signs,
    tolerance,
    units,
)
from core.pitfalls.greedy import clear_whole_lines


def test_the_gram_matrix_loses_lauchlis_small_values(reference):
    published = reference["lauchli"]
    A = digits.lauchli(published["mu"])
    np.testing.assert_array_equal(A, published["matrix"])
    assert (A.T @ A == 1).all()
    assert digits.values_through_gram(A)[1:] != pytest.approx([1e-8, 1e-8], rel=0.1)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(("dtype", "kept"), [("float32", 6), ("float64", 14), ("longdouble", 14)])
def test_no_number_type_saves_the_gram_matrix(dtype, kept):
    result = digits.squaring(digits.SMALL_NUMBERS[-1], dtype)
    assert result["sound"].correct >= kept
    assert result["unsound"].correct <= 1


@pytest.mark.skipif(not digits.has_extended_precision(), reason="longdouble is float64 here")
def test_numpy_refuses_extended_precision_and_scipy_deprecates_it():
    A = digits.lauchli(0.5, np.longdouble)
    with pytest.raises(TypeError):
        np.linalg.svdvals(A)
    with pytest.deprecated_call():
        assert scipy.linalg.svdvals(A).dtype == np.float64


def test_digits_are_split_at_the_first_wrong_one():
    result = digits.squaring(Fraction(1, 3), "float32")
    assert result["truth"] == digits.Digits("3.333333333333333", "", -1)
    assert result["stored"].right == "1.1111111"
    assert result["stored"].wrong.startswith("6")


def test_the_shortcut_cancels_and_the_residual_does_not():
    easy, hard = (digits.cancellation(digits.SMALL_NUMBERS[i]) for i in (0, -1))
    assert easy["unsound"].correct >= 13
    assert hard["unsound"].correct == 0
    assert hard["sound"].correct >= 5


@pytest.mark.parametrize(("q", "low", "high"), [(2, 10, 100), (4, 300, 3000)])
def test_careless_power_steps_ruin_fast_decay(q, low, high):
    careful, careless = power_steps.with_and_without("fast", q)
    assert careful.excess == pytest.approx(1, abs=5e-4)
    assert low < careless.excess < high


@pytest.mark.parametrize("kind", ["slow", "diagonal"])
def test_slow_decay_and_a_diagonal_matrix_hide_the_fault(kind):
    assert power_steps.with_and_without(kind, 4)[1].excess == pytest.approx(1, abs=1e-3)


def test_the_pseudoinverse_needs_a_tolerance():
    A = tolerance.one_to_nine()
    usual = tolerance.decide(A, tolerance.usual_tolerance(A))
    assert usual.rank == np.linalg.matrix_rank(A) == 2
    assert usual.inverse_norm == pytest.approx(0.936, abs=5e-4)
    assert tolerance.decide(A, 1e-18).inverse_norm > 1e14
    assert np.linalg.matrix_rank(tolerance.one_to_nine(0.001)) == 3


def test_one_choice_of_signs_gives_the_matrix_and_one_its_negative():
    A = np.array([[10.0, 20], [-3, 4]])
    factors = [signs.unpaired_svd(A, flips) for flips in product([False, True], repeat=2)]
    factors.sort(key=lambda svd: len(signs.mismatched(A, svd)))
    assert [np.allclose(svd.reconstruct(), A) for svd in factors] == [True, False, False, False]
    np.testing.assert_allclose(factors[-1].reconstruct(), -A)


def test_values_obey_weyl_and_vectors_need_a_gap():
    ill, tied = perturbation.shake(0.001, 0.02), perturbation.shake(1, 0.02)
    assert max(ill.largest_move, tied.largest_move) <= 0.02
    assert ill.largest_second_move > 10 * 0.001
    assert ill.largest_turn < 2 < 80 < tied.largest_turn


@pytest.mark.parametrize("entry", [np.nan, np.inf])
def test_one_bad_entry_spreads(entry):
    states = contagion.reflected_unchecked(contagion.spoiled(entry), 2)
    assert [np.sum(~np.isfinite(B)) for B in states] == [1, 5, 13]


@pytest.mark.parametrize("full", [True, False])
@pytest.mark.parametrize("shape", [(200, 20), (7, 30)])
def test_memory_is_what_numpy_returns(shape, full):
    factors = np.linalg.svd(np.ones(shape), full_matrices=full)
    assert memory.megabytes(*shape, full=full) == sum(part.nbytes for part in factors) / 1e6


def test_centring_cures_an_offset_but_not_a_unit():
    def rank(**recording):
        return units.recorded_curves(**recording).rank_for_energy(0.95)

    assert (rank(), rank(offset=50), rank(offset=50, remedy="centre")) == (5, 1, 5)
    assert rank(factor=1000, remedy="centre") == 1
    assert rank(factor=1000, remedy="standardise") == rank(remedy="standardise") >= 5


def test_clearing_whole_lines_undoes_itself():
    run = record(np.random.default_rng(0).normal(size=(7, 5)), clear_whole_lines)
    assert run.zeros == [0, *[6, 4] * 4]
