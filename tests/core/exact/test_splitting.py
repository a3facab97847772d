import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core import randomized_stages
from core.exact import five_by_five, splitting
from core.exact.splitting import A, B, Q
from core.exact.surds import sum_of_squares
from core.spectra import spectrum, with_spectrum

rows = st.lists(st.fractions(-100, 100, max_denominator=1000), min_size=3, max_size=3)


@settings(derandomize=True, max_examples=50)
@given(rows, rows)
def test_the_split_is_exact_for_any_c(first, second):
    C = np.array([first, second])
    parts = splitting.parts(A, Q, C)
    assert sum_of_squares(parts.whole) == sum_of_squares(parts.outside) + sum_of_squares(B - C)
    assert not (parts.inside.T @ parts.outside).any()


def test_every_column_floats_above_the_plane_as_the_figure_draws_it():
    assert (np.cross(*Q.T.astype(float)) @ A.astype(float) > 0).all()


def test_only_the_plane_through_u1_gives_the_best_overall():
    best = np.sum(np.linalg.svdvals(A.astype(float))[1:] ** 2)
    assert splitting.tilt(0).split.total == pytest.approx(best)
    assert all(splitting.tilt(angle).split.total > best + 0.01 for angle in (-90, -3, 3, 45))


def test_the_spectral_norm_does_not_split():
    run = five_by_five.example()
    split = splitting.spectral_split(splitting.parts(run.A, run.Q, run.B_k))
    assert (split.outside, split.inside, split.total) == pytest.approx((20 / 17, 4, 4))


@pytest.mark.parametrize("q", [0, 2])
def test_oversampling_moves_error_inside_and_never_raises_the_total(q):
    matrix = np.random.default_rng(0).normal(size=(40, 30)) / np.arange(1, 31)
    runs = [next(splitting.sketches(matrix, [4], p, q, 1)) for p in range(8)]
    splits = [parts.shares(matrix) for _, parts in runs]
    outside, inside, total = np.array([list(vars(split).values()) for split in splits]).T
    assert inside[0] == pytest.approx(0)
    assert (np.diff(outside) < 0).all()
    assert (np.diff(inside) > 0).all()
    assert (np.diff(total) <= 0).all()


@pytest.mark.parametrize(("shape", "rank"), [((40, 30), 30), ((6, 50), 6), ((40, 30), 3)])
@pytest.mark.parametrize(("p", "q"), [(0, 0), (5, 2)])
def test_one_basis_gives_the_randomized_svd_at_every_rank(shape, rank, p, q):
    matrix, ranks = with_spectrum(spectrum("slow", rank), shape), [1, 2, 6]
    for k, (s, parts) in zip(ranks, splitting.sketches(matrix, ranks, p, q, 7), strict=True):
        run = randomized_stages(matrix, k, oversample=p, power_steps=q, seed=7)
        np.testing.assert_allclose(s[:rank], run.result.s)
        np.testing.assert_allclose(parts.whole, matrix - run.result.reconstruct(), atol=1e-12)
        np.testing.assert_allclose(parts.outside, matrix - run.Q @ run.B, atol=1e-12)


def test_the_shortcut_cancels():
    assert splitting.shortcut_and_residual(np.diag([1, 1e-9]), 1) == (
        0,
        pytest.approx(1e-18, abs=0),
    )
