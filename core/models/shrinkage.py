"""Shrinking towards zero: the step that the 1-norm and the nuclear norm each call for."""

import math
import numbers
import sys
from collections.abc import Callable

import numpy as np

from ..checks import Array
from ..errors import InputError
from ..svd.exact import exact_svd
from ..svd.randomized import gaussian_omega, randomized_svd

SPARE_SAMPLES = 10
# Sampling pays while the samples number less than this share of the shorter side.
SAMPLED_SHARE = 0.2
# AᵀA blurs singular values below about 1e-8 σ₁, which is harmless if they are to be dropped.
LEAST_GRAM_THRESHOLD = 1e-6


def as_penalty(value: object) -> float:
    if not isinstance(value, numbers.Real) or not 0 < float(value) < math.inf:
        raise InputError("models.penalty", value=repr(value))
    return float(value)


def shrink(values: Array, threshold: float) -> Array:
    """Each entry moved towards zero by ``threshold``, and no further.

    >>> shrink(np.array([5.0, -3, 0.5]), 1)
    array([ 4., -2.,  0.])
    """
    clipped: Array = np.clip(values, -threshold, threshold)
    return np.subtract(values, clipped, out=clipped)


class SpectrumShrinker:
    """Shrinks the singular values of one matrix after another, each much like the last.

    Only values above the threshold matter. While they are few, a randomized SVD that starts
    from the last matrix's singular vectors finds them. ``values`` holds them, shrunk by
    ``rule(s, threshold)``. The threshold is raised where more than ``max_rank`` would remain.
    """

    def __init__(
        self, rule: Callable[[Array, float], Array] = np.subtract, max_rank: int = sys.maxsize
    ) -> None:
        self._rule, self._max_rank = rule, max_rank
        self.values: Array = np.empty(0)
        self._directions: Array | None = None
        self._calls = 0

    def __call__(self, A: Array, threshold: float) -> Array:
        if len(A) < A.shape[1]:
            return self(A.T, threshold).T
        sampled = self._from_samples(A, threshold)
        return self._from_gram(A, threshold) if sampled is None else sampled

    def _from_samples(self, A: Array, threshold: float) -> Array | None:
        (m, n), self._calls = A.shape, self._calls + 1
        Vt = np.empty((0, n)) if self._directions is None else self._directions
        samples = len(self.values) + SPARE_SAMPLES
        # On a very tall matrix, one pass for AᵀA costs less than sampling's four.
        while samples < SAMPLED_SHARE * n * min(1, 10 * n / m):
            fresh = gaussian_omega(n, samples - len(Vt[: samples - 2]), self._calls)
            omega = np.hstack([Vt[: samples - 2].T, fresh])
            svd = randomized_svd(A, samples, power_steps=1, omega=omega)
            kept = self._remember(svd.s, svd.Vt, threshold)
            if kept <= samples - SPARE_SAMPLES // 2:
                return np.asarray((svd.U[:, :kept] * self.values) @ svd.Vt[:kept])
            Vt, samples = svd.Vt, min(2 * samples, self._max_rank + SPARE_SAMPLES)
        return None

    def _from_gram(self, A: Array, threshold: float) -> Array:
        squares, V = np.linalg.eigh(A.T @ A)
        s, Vt = np.sqrt(np.maximum(squares[::-1], 0)), np.ascontiguousarray(V.T[::-1])
        if threshold < LEAST_GRAM_THRESHOLD * s[0]:
            svd = exact_svd(np.linalg.qr(A, mode="r"))
            s, Vt = svd.s, svd.Vt
        kept = self._remember(s, Vt, threshold)
        # Since UΣ = AV, the left vectors are never needed.
        scaled = Vt[:kept].T * (self.values / s[:kept])
        return np.asarray(np.linalg.multi_dot([A, scaled, Vt[:kept]]))

    def _remember(self, s: Array, Vt: Array, threshold: float) -> int:
        threshold = max(threshold, float(s[self._max_rank :].max(initial=0)))
        self.values, self._directions = self._rule(s[s > threshold], threshold), Vt
        return len(self.values)
