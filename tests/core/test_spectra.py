import numpy as np
import pytest

from core.errors import InputError
from core.spectra import DECAYS, low_rank_plus_noise, spectrum, with_spectrum


@pytest.mark.parametrize("decay", DECAYS)
@pytest.mark.parametrize("shape", [None, (20, 12), (12, 30)])
def test_a_matrix_has_the_spectrum_it_was_given(decay, shape):
    s = spectrum(decay, 12)
    A = with_spectrum(s, shape, seed=3)
    assert A.shape == (shape or (12, 12))
    np.testing.assert_allclose(np.linalg.svd(A, compute_uv=False), s, rtol=1e-10)


def test_more_values_than_the_shape_holds_are_refused():
    with pytest.raises(InputError, match="at least 3"):
        with_spectrum([3, 2, 1], (2, 5))


def test_the_rank_five_experiment_has_its_known_values():
    experiment = low_rank_plus_noise()
    s = np.linalg.svd(experiment.data, compute_uv=False)
    assert np.linalg.matrix_rank(experiment.truth) == 5
    assert np.linalg.norm(experiment.data) == pytest.approx(388.8913, abs=5e-5)
    known = [204.2948, 175.5027, 167.9538, 157.2861, 136.7036, 12.6007]
    assert s[:6] == pytest.approx(known, abs=5e-5)
