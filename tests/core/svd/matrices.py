"""Matrices whose singular values are known by construction."""

import numpy as np
from hypothesis import strategies as st

seeds = st.integers(0, 2**32 - 1)
sides = st.integers(1, 30)


def orthonormal(rng, rows, columns):
    return np.linalg.qr(rng.standard_normal((rows, columns)))[0]


def with_values(rng, m, n, values):
    return (orthonormal(rng, m, len(values)) * values) @ orthonormal(rng, n, len(values)).T


def distance_from_orthonormal(Q):
    Q = Q.astype(float)
    return np.abs(Q.T @ Q - np.eye(Q.shape[1])).max(initial=0)
