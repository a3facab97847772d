import math

import numpy as np
import pytest

from core import InputError, error_split, exact_svd, randomized_stages, randomized_svd
from core.spectra import DECAYS, low_rank_plus_noise, spectrum, with_spectrum
from core.theory import bounds
from core.theory.draws import draws, gaussian_omegas, require_an_error, sample_ranks
from core.theory.norms import least_error
from core.theory.race import heat

MATRICES = {
    **{decay: with_spectrum(spectrum(decay)) for decay in DECAYS},
    "tall": with_spectrum(spectrum("slow", 20), (50, 20)),
    "narrow": with_spectrum(spectrum("slow", 6), (6, 40)),
    "deficient": with_spectrum(spectrum("slow", 7), (30, 30)),
}


@pytest.mark.parametrize("name", MATRICES)
@pytest.mark.parametrize("q", [0, 3])
def test_the_batch_agrees_with_single_runs(name, q):
    A, k = MATRICES[name], 5
    batch = draws(exact_svd(A), k + 10, q, 8, seed=7)
    for p in (0, 3, 10):
        for place, omega in enumerate(gaussian_omegas(A.shape[1], k + p, 8, seed=7)):
            run = randomized_stages(A, k, power_steps=q, omega=omega)
            split = error_split(A, run.Q, run.small.reconstruct())
            spectral = np.linalg.norm(A - run.Q @ run.B, 2)
            assert batch.outside(k + p)[place] == pytest.approx(split.outside, rel=1e-7, abs=1e-13)
            assert batch.total(k + p, k)[place] == pytest.approx(split.total, rel=1e-7)
            assert batch.spectral(k + p)[place] == pytest.approx(spectral, rel=1e-7, abs=1e-7)


@pytest.mark.parametrize("name", [*MATRICES, "noise", "zero"])
@pytest.mark.parametrize(("samples", "q"), [(1, 0), (10, 0), (20, 2)])
def test_every_spectral_error_is_lapacks(name, samples, q):
    others = {"noise": np.random.default_rng(0).normal(size=(64, 64)), "zero": np.zeros((4, 3))}
    batch = draws(exact_svd((MATRICES | others)[name]), samples, q, 100)
    squares = np.linalg.eigvalsh(np.diag(batch.s**2) - batch.B.mT @ batch.B)[:, -1]
    rounding = 1e-14 * batch.s[0] ** 2
    np.testing.assert_allclose(batch.spectral(samples) ** 2, squares, rtol=1e-7, atol=rounding)


@pytest.mark.parametrize("decay", DECAYS)
@pytest.mark.parametrize(("k", "p"), [(2, 4), (5, 5), (10, 10)])
def test_simulated_means_obey_every_bound(decay, k, p):
    svd = exact_svd(MATRICES[decay])
    plain, powered = (draws(svd, k + p, q, 150) for q in (0, 1))
    for quantity in bounds.QUANTITIES:
        mean = bounds.observed(quantity, plain, k, p).mean()
        assert mean <= bounds.mean_bound(quantity, svd.s, k, p)
    assert powered.spectral(k + p).mean() <= bounds.mean_bound("spectral", svd.s, k, p, 1)
    assert plain.total(k + p, k).min() >= bounds.optimum("total", svd.s, k) * (1 - 1e-9)


def test_many_single_draws_exceed_the_mean_bound_on_the_gapped_spectrum():
    svd = exact_svd(MATRICES["gapped"])
    outside = draws(svd, 10, 0, 6000).outside(10)
    bound = bounds.mean_bound("outside", svd.s, 5, 5)
    # Across so wide a gap, the mean is the bound for the 50 directions that ten samples leave.
    assert outside.mean() == pytest.approx(50 * (1 + 5 / 4), rel=0.015)
    assert outside.mean() < bound
    # 40,000 draws of the textbook algorithm, with each residual formed, give 23.2%.
    assert (outside > bound).mean() == pytest.approx(0.232, abs=0.015)


def test_the_bounds_have_their_closed_forms():
    s, tail = np.array([4, 3, 2, 1, 0.5]), 21 / 4
    assert bounds.mean_bound("total", s, 2, 2) == pytest.approx(21)
    assert bounds.mean_bound("outside", s, 2, 2) == pytest.approx(3 * tail)
    assert bounds.mean_bound("outside_norm", s, 2, 2) == pytest.approx(np.sqrt(3 * tail))
    plain, cubed = (
        (1 + 2**0.5) * 2 + np.e * tail**0.5,
        (1 + 2**0.5) * 8 + np.e * (65 + 1 / 64) ** 0.5,
    )
    assert bounds.mean_bound("spectral", s, 2, 2) == pytest.approx(plain)
    assert bounds.mean_bound("spectral", s, 2, 2, 1) == pytest.approx(cubed ** (1 / 3))
    assert bounds.mean_bound("spectral", np.array([2.0, 1, 0, 0]), 2, 2, 1) == 0


@pytest.mark.parametrize(
    ("k", "p", "q", "reason"),
    [(1, 2, 0, "k ≥ 2"), (2, 1, 0, "p ≥ 2"), (3, 3, 0, r"k \+ p is 6"), (2, 2, 1, "q = 0")],
)
def test_there_is_no_bound_outside_its_conditions(k, p, q, reason):
    with pytest.raises(InputError, match=reason):
        bounds.mean_bound("outside", spectrum("slow", 5), k, p, q)


def test_randomized_is_not_always_within_one_percent():
    svd = exact_svd(low_rank_plus_noise().data)

    def excess(p, q):
        errors = np.sqrt(draws(svd, 10 + p, q, 100).total(10 + p, 10))
        return errors.mean() / least_error(svd.s, 10) - 1

    assert excess(10, 2) == pytest.approx(0.004, abs=0.0005)
    assert excess(5, 0) == pytest.approx(0.24, abs=0.02)


@pytest.mark.parametrize(("safety", "probes"), [(10, 1), (2, 1), (2, 3)])
def test_the_certificate_fails_nearly_as_often_as_it_may_on_a_residual_of_rank_one(safety, probes):
    A = with_spectrum([3, 1], (6, 5))
    answer, risk = exact_svd(A, 1), safety**-probes
    ceilings = [
        bounds.certified_error(bounds.probe_lengths(A, answer, probes, seed), safety)
        for seed in range(2000)
    ]
    exactly = math.erf(np.sqrt(np.pi) / (2 * safety)) ** probes
    assert exactly < risk
    assert np.mean(np.array(ceilings) < 1) == pytest.approx(exactly, rel=0.15)


def test_probes_are_not_the_test_vectors_of_the_same_seed():
    A = MATRICES["slow"]
    answer = randomized_svd(A, 5, oversample=0, power_steps=0, seed=3)
    assert bounds.probe_lengths(A, answer, 5, seed=3).min() > 0.1


def test_only_a_gaussian_sample_always_has_full_rank():
    deficient = with_spectrum([3, 2, 1], (6, 6))
    for samples in (1, 2, 3, 5):
        assert set(sample_ranks(deficient, "gaussian", samples, 200)) == {min(3, samples)}
    # 5! of the 5⁵ picks are all different, and half of the 2 × 2 sign matrices are singular.
    assert (sample_ranks(np.eye(5), "columns", 5, 5000) == 5).mean() == pytest.approx(
        0.0384, abs=0.01
    )
    assert (sample_ranks(np.eye(2), "signs", 2, 5000) == 2).mean() == pytest.approx(0.5, abs=0.03)


@pytest.mark.parametrize("s", [[0.0, 0, 0], [5.0, 1, 1e-15], [1.0]])
def test_a_matrix_with_no_error_left_is_refused(s):
    with pytest.raises(InputError, match="rank 2 or less"):
        require_an_error(np.array(s), 2)


def test_a_heat_times_both_methods_and_compares_their_errors():
    A = MATRICES["slow"]
    result = heat(A, 5, 2, 0)
    error = np.linalg.norm(A - randomized_svd(A, 5, oversample=2, power_steps=0).reconstruct())
    assert result.error_ratio == pytest.approx(error / np.linalg.norm(spectrum("slow")[5:]))
    assert min(result.exact, result.randomized) > 0
