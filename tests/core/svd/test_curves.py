import numpy as np
import pytest

from core import approximation_curves, exact_svd, randomized_svd, spectrum_curves


@pytest.mark.parametrize("scale", [1e-200, 1, 1e200])
def test_energy_is_of_squares_at_any_scale(scale):
    curves = spectrum_curves(scale * np.array([4, 3]))
    np.testing.assert_allclose(curves.energy, [0, 0.64, 1])
    np.testing.assert_allclose(curves.error, [1, 0.6, 0])
    assert [curves.rank_for_energy(share) for share in (0.64, 0.65, 1)] == [1, 2, 2]


def test_a_small_error_keeps_its_digits():
    assert spectrum_curves([1, 1e-12]).error[1] == pytest.approx(1e-12, rel=1e-12, abs=0)


def test_the_zero_matrix_has_nothing_to_lose():
    curves = spectrum_curves([0, 0])
    assert curves.energy.all()
    assert not curves.error.any()


@pytest.mark.parametrize("svd", [exact_svd, randomized_svd])
def test_a_partial_spectrum_is_measured_against_the_whole_matrix(svd):
    A = np.random.default_rng(0).standard_normal((60, 50))
    terms = svd(A, 5)
    curves = approximation_curves(A, terms)
    direct = [np.linalg.norm(A - terms.reconstruct(k)) / np.linalg.norm(A) for k in range(6)]
    np.testing.assert_allclose(curves.error, direct)
    np.testing.assert_allclose(curves.energy, 1 - np.square(direct), atol=1e-12)
    assert curves.rank_for_energy(0.99) is None


def test_only_the_zero_matrix_is_reported_as_zero():
    assert spectrum_curves([0, 0]).is_zero
    assert not spectrum_curves([1e-300, 0]).is_zero
    assert not spectrum_curves([0], residual=1).is_zero


def test_energy_is_one_only_where_nothing_is_left_out():
    curves = spectrum_curves([1, 1e-10, 0])
    assert curves.energy[1] < 1 == curves.energy[2]
    assert curves.rank_for_energy(1) == 2
    assert spectrum_curves([1], residual=1e-10).rank_for_energy(1) is None
    assert spectrum_curves(np.ones(49)).energy[-1] == 1
