import numpy as np
import pytest

from core import InputError, exact_svd, robust_pca
from core.models.clips import Clip
from core.models.convergence import StoppedShort
from core.models.robust_pca import textbook_penalty


def corrupted(shape, rank, share, seed=0):
    """As in Table 1 of Candès, Li, Ma and Wright."""
    rng, (m, n) = np.random.default_rng(seed), shape
    L = rng.normal(size=(m, rank)) @ rng.normal(size=(rank, n)) / n
    support = rng.permutation(m * n).reshape(shape) < share * m * n
    return L, support * rng.choice([-1.0, 1.0], shape)


@pytest.mark.parametrize("share", [0.05, 0.10])
def test_reproduces_the_table_of_candes(reference, share):
    L, S = corrupted((500, 500), 25, share)
    fit = robust_pca(L + S)
    limit = reference["candes_rpca_table1"]["results"]["rel_err_L_below"]
    assert np.linalg.norm(fit.low_rank - L) / np.linalg.norm(L) < limit
    assert fit.rank == np.linalg.matrix_rank(fit.low_rank) == 25
    np.testing.assert_array_equal(fit.sparse != 0, S != 0)


@pytest.mark.parametrize("shape", [(150, 60), (60, 150)])
@pytest.mark.parametrize("scale", [1e-150, 1e150])
def test_recovers_any_shape_at_any_scale(shape, scale):
    L, S = corrupted(shape, 2, 0.04)
    np.testing.assert_allclose(robust_pca(scale * (L + S)).low_rank / scale, L, atol=1e-5)


@pytest.mark.parametrize("size", [1e3, 999_999, 1e9])
def test_the_size_of_the_outliers_does_not_matter(size):
    L, S = corrupted((80, 60), 2, 0.03)
    fit = robust_pca(60 * L + size * S)
    np.testing.assert_allclose(fit.low_rank, 60 * L, atol=1e-3)
    assert fit.rank == 2


@pytest.mark.parametrize("seed", range(3))
def test_reaches_the_minimum_where_there_is_nothing_to_recover(seed):
    M, penalty = np.random.default_rng(seed).normal(size=(20, 15)), textbook_penalty((20, 15))
    S = Z = np.zeros_like(M)
    for _ in range(1500):
        U, s, Vt = np.linalg.svd(M - S + Z, full_matrices=False)
        L = U * np.maximum(s - 1, 0) @ Vt
        S = np.sign(M - L + Z) * np.maximum(np.abs(M - L + Z) - penalty, 0)
        Z = Z + M - L - S

    def cost(L):
        return np.linalg.norm(L, "nuc") + penalty * np.abs(M - L).sum()

    assert cost(robust_pca(M).low_rank) == pytest.approx(cost(L), rel=2e-5)


@pytest.mark.parametrize("M", [np.zeros((3, 4)), [[5]], [[1, 2, 3]], [[1], [2]], np.eye(4)])
def test_the_parts_of_a_degenerate_matrix_add_up(M):
    fit = robust_pca(M)
    np.testing.assert_allclose(fit.low_rank + fit.sparse, M, atol=1e-6)


def test_extreme_penalties_put_everything_on_one_side():
    M = np.random.default_rng(0).normal(size=(12, 9))
    assert not robust_pca(M, penalty=1.5).sparse.any()
    np.testing.assert_allclose(robust_pca(M, penalty=0.01).low_rank, 0, atol=1e-6)


def test_says_when_it_stops_short():
    with pytest.warns(StoppedShort):
        assert not robust_pca(sum(corrupted((30, 30), 2, 0.1)), max_steps=3).convergence.converged


@pytest.mark.parametrize(
    ("M", "penalty"), [([[1, np.inf]], None), ([], None), ([[1]], -1), ([[1]], "1"), ([1, 2], 1)]
)
def test_bad_input_is_refused(M, penalty):
    with pytest.raises(InputError):
        robust_pca(M, penalty=penalty)


@pytest.mark.parametrize("name", ["cars", "room"])
def test_a_real_background_is_nearer_the_empty_scene_than_the_svds(testdata, name):
    frames = np.load(testdata / "clips" / f"{name}_192x108.npz")["frames"]
    M = Clip(frames, frames.shape).matrix()
    empty = np.median(M, axis=1, keepdims=True)

    def ghostly(background):
        """The share of pixels far from the median frame, allowing for exposure."""
        return (
            np.abs(background - empty * np.median(background / (empty + 1), axis=0)) > 12
        ).mean()

    L = robust_pca(M, penalty=textbook_penalty(M.shape) / 2, tolerance=1e-3).low_rank
    assert ghostly(L) < ghostly(exact_svd(M, 1).reconstruct()) / 4
