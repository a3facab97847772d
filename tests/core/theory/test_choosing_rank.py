import numpy as np
import pytest
from scipy.linalg import hankel as scipy_hankel

from core import exact_svd
from core.spectra import low_rank_plus_noise
from core.theory import denoising, mistakes, rank_rules
from core.theory.cross_validation import cross_validate, hide_entries, observed_fits
from core.theory.recognition import recognition_rates

EXPERIMENT = denoising.truncations(low_rank_plus_noise())
A, S = EXPERIMENT.noisy.data, EXPERIMENT.svd.s


def test_the_error_to_the_data_falls_and_the_error_to_the_truth_turns():
    ranks = [1, 5, 10, 50]
    assert EXPERIMENT.to_data[ranks] == pytest.approx(
        [330.9080, 84.0453, 79.4705, 49.4549], abs=5e-5
    )
    assert EXPERIMENT.to_truth[ranks] == pytest.approx([319.845, 20.62, 34.25, 71.01], abs=5e-3)
    assert EXPERIMENT.best_rank == 5


@pytest.mark.parametrize("shape", [(9, 6), (6, 9), (1, 7)])
def test_the_errors_are_those_of_the_truncations_themselves(shape):
    result = denoising.truncations(low_rank_plus_noise(1, 0.3, shape=shape))
    for k in range(min(shape) + 1):
        kept = result.svd.reconstruct(k)
        assert result.to_truth[k] == pytest.approx(np.linalg.norm(kept - result.noisy.truth))
        assert result.to_data[k] == pytest.approx(np.linalg.norm(kept - result.noisy.data))


def test_each_rule_picks_its_known_rank():
    assert [rank_rules.by_energy(S, share) for share in (0.95, 0.99)] == [5, 67]
    assert rank_rules.by_relative_threshold(S, 0.01) == 137
    assert rank_rules.by_elbow(S) == 5
    assert rank_rules.by_gavish_donoho(S, A.shape) == 5
    assert rank_rules.by_gavish_donoho(S, A.shape, noise=0.5) == 5
    assert mistakes.by_unsquared_energy(S, 0.95) == 114


def test_gavish_donoho_matches_the_paper(reference):
    paper = reference["gavish_donoho"]
    assert rank_rules.known_noise_factor(1) == pytest.approx(paper["square_known_noise"], abs=1e-14)
    factors = [rank_rules.unknown_noise_factor(beta) for beta in paper["beta"]]
    assert factors == pytest.approx(paper["omega_table"], abs=paper["abs_tol"])


@pytest.mark.parametrize("shape", [(200, 200), (60, 400), (400, 60)])
def test_pure_noise_stops_at_its_edge_and_none_of_it_is_kept(shape):
    (s,) = denoising.values_as_noise_grows(low_rank_plus_noise(0, 1.0, shape=shape), [2])
    assert s[0] == pytest.approx(rank_rules.noise_edge(shape, 2.0), rel=0.04)
    known = rank_rules.known_noise_threshold(shape, 2.0)
    assert rank_rules.gavish_donoho_threshold(s, shape) == pytest.approx(known, rel=0.03)
    assert rank_rules.by_gavish_donoho(s, shape) == 0


def test_the_values_under_growing_noise_are_lapacks():
    found = denoising.values_as_noise_grows(low_rank_plus_noise(10, 1.0), [0.5, 8])
    for s, noise in zip(found, (0.5, 8), strict=True):
        expected = np.linalg.svdvals(low_rank_plus_noise(10, noise).data)
        np.testing.assert_allclose(s, expected, rtol=1e-9)


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
@pytest.mark.parametrize("seed", range(3))
def test_cross_validation_finds_five_then_six_where_zero_filling_finds_one(seed, dtype):
    A = EXPERIMENT.noisy.data.astype(dtype)
    hidden = hide_entries(A.shape, seed)
    assert cross_validate(A, hidden, 10).rank == 5
    assert cross_validate(A + 50, hidden, 10).rank == 6
    assert mistakes.zero_filled_validation(A + 50, hidden, 10).rank == 1


def test_no_fit_sees_a_hidden_entry():
    hidden = hide_entries(A.shape)
    honest, spoiled = (cross_validate(np.where(hidden, x, A), hidden, 6) for x in (A, 1e6))
    np.testing.assert_array_equal(honest.seen, spoiled.seen)


def test_a_fit_to_observed_entries_completes_a_low_rank_matrix():
    (fit,) = observed_fits(np.array([[5, 5], [5, np.nan]]), 1)
    assert fit[1, 1] == pytest.approx(5, abs=1e-3)
    truth = low_rank_plus_noise(2, shape=(40, 30)).truth
    *_, fit = observed_fits(np.where(hide_entries(truth.shape), np.nan, truth), 2)
    np.testing.assert_allclose(fit, truth, atol=1e-8)


def test_the_zero_matrix_is_fitted_by_zeros():
    assert not np.any(list(observed_fits(np.zeros((4, 3)), 2)))


@pytest.mark.parametrize("tones", [1, 2, 3])
def test_each_tone_takes_two_layers_and_they_denoise_it(tones):
    noisy = denoising.add_noise(denoising.tones(tones), 0.6)
    H = denoising.hankel(noisy.data, 80)
    np.testing.assert_array_equal(H, scipy_hankel(noisy.data[:80], noisy.data[79:]))
    np.testing.assert_allclose(denoising.signal_of(H), noisy.data)
    assert np.linalg.matrix_rank(denoising.hankel(noisy.truth, 80)) == 2 * tones
    cleaned = denoising.signal_of(exact_svd(H, 2 * tones).reconstruct())
    assert denoising.root_mean_square(cleaned - noisy.truth) < 0.2


def test_recognition_uses_only_the_kept_coordinates():
    samples = np.array([[0.0, 0], [1, 9], [0.9, 1], [0.1, 8]])
    rates = recognition_rates(samples, list("abab"), 2, np.eye(2), [1, 2])
    assert rates.tolist() == [0, 1]
