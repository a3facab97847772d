import numpy as np
import pytest

from core import geometry

MATRICES = [
    *np.random.default_rng(0).standard_normal((20, 2, 2)),
    *np.array([[[0, 0], [0, 0]], [[1, 2], [2, 4]], [[0, 1], [1, 0]], [[-1, 0], [0, -1]]]),
    np.diag([1, 2]),
]


@pytest.mark.parametrize("A", MATRICES)
def test_the_stages_lead_from_the_identity_to_the_matrix(A):
    svd = geometry.plane_svd(A)
    np.testing.assert_allclose(geometry.map_at_stage(svd, 0), np.eye(2), atol=1e-12)
    np.testing.assert_allclose(geometry.map_at_stage(svd, 1), svd.Vt, atol=1e-12)
    np.testing.assert_allclose(geometry.map_at_stage(svd, 3), A, atol=1e-12)
    assert np.linalg.det(svd.Vt) == pytest.approx(1)
    assert geometry.flips(svd) == (np.linalg.det(A) < -1e-12)


@pytest.mark.parametrize("A", MATRICES)
def test_the_game_can_be_won_and_gives_the_singular_values(A):
    sweep = geometry.sweep(A)
    lengths = np.sort(np.linalg.norm(sweep.images[sweep.square], axis=2))[:, ::-1]
    assert len(lengths) >= 2
    np.testing.assert_allclose(lengths - np.linalg.svd(A, compute_uv=False), 0, atol=1e-9)


def test_a_shear_stretches_by_the_golden_ratio():
    golden = (1 + 5**0.5) / 2
    np.testing.assert_allclose(geometry.plane_svd([[1, 1], [0, 1]]).s, [golden, 1 / golden])


def test_a_wide_matrix_sends_one_axis_to_zero():
    A = [[1, 0, 1], [0, 1, 1]]
    lengths = np.linalg.norm(geometry.principal_axes(A)[1], axis=1)
    np.testing.assert_allclose(lengths, [3**0.5, 1, 0], atol=1e-12)
    np.testing.assert_allclose(np.linalg.norm(geometry.wires_and_images(A)[0], axis=2), 1)
