"""Truncation as a way to remove noise from a matrix, a picture or a signal."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from ..checks import Array
from ..spectra import Noisy
from ..svd.curves import Curves, spectrum_curves
from ..svd.exact import SVD, exact_svd


@dataclass(frozen=True, eq=False)
class Truncations:
    """The SVD of noisy data, and how far each A_k lies from data and truth, for k = 0, 1, …"""

    noisy: Noisy
    svd: SVD
    curves: Curves
    to_data: Array
    to_truth: Array

    @property
    def best_rank(self) -> int:
        return int(self.to_truth.argmin())


def truncations(noisy: Noisy) -> Truncations:
    svd = exact_svd(noisy.data)
    curves = spectrum_curves(svd.s)
    # The matrices u_j v_jᵀ are orthonormal, so the truth splits into parts along them and a rest.
    along = np.einsum("ij,ji->i", svd.U.T @ noisy.truth, svd.Vt.T)
    rest = np.sum((noisy.truth - (svd.U * along) @ svd.Vt) ** 2)
    kept = np.append(0, np.cumsum((svd.s - along) ** 2))
    dropped = np.append(np.cumsum(along[::-1] ** 2)[::-1], 0)
    to_data = curves.error * np.linalg.norm(svd.s)
    return Truncations(noisy, svd, curves, to_data, np.sqrt(rest + kept + dropped))


def values_as_noise_grows(noisy: Noisy, factors: Sequence[float]) -> Array:
    """A row of singular values for each factor by which the noise is multiplied."""
    T, N = noisy.truth, noisy.data - noisy.truth
    if len(T) < T.shape[1]:
        T, N = T.T, N.T
    # Noise keeps every value far from zero, so the Gram matrix loses no digit that is shown.
    signal, mixed, noise = T.T @ T, T.T @ N, N.T @ N
    mixed = mixed + mixed.T
    squares = np.array([np.linalg.eigvalsh(signal + x * (mixed + x * noise)) for x in factors])
    return np.asarray(np.sqrt(np.maximum(squares[:, ::-1], 0)))


def add_noise(truth: Array, noise: float, seed: int = 0) -> Noisy:
    return Noisy(truth, truth + noise * np.random.default_rng(seed).standard_normal(truth.shape))


def tones(count: int, length: int = 200) -> Array:
    """A sum of up to three sine waves. Its Hankel matrix has rank two for each."""
    t = np.arange(length)
    waves = [np.sin(t / 8), 0.7 * np.sin(t / 3 + 1), 0.5 * np.sin(t / 1.7 + 2)]
    return np.asarray(np.sum(waves[:count], axis=0))


def hankel(signal: Array, rows: int) -> Array:
    """Each row is the one above, moved on by one sample: H[i, j] = signal[i + j]."""
    return sliding_window_view(signal, len(signal) - rows + 1)


def signal_of(H: Array) -> Array:
    """The signal whose Hankel matrix is closest to H: the mean of each antidiagonal."""
    times = np.indices(H.shape).sum(axis=0).ravel()
    return np.asarray(np.bincount(times, H.ravel()) / np.bincount(times))


def root_mean_square(values: Array) -> float:
    return float(np.sqrt(np.mean(values**2)))
