import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from core import InputError
from core.algorithms.golub_reinsch import (
    bidiagonalise,
    diagonalise,
    golub_reinsch,
    qr_sweep,
    wilkinson_shift,
)
from core.algorithms.recording import bidiagonal_form, record, record_sweeps
from core.algorithms.reduction import Reduction
from core.spectra import with_spectrum

gaussian = st.integers(0, 999).map(lambda seed: np.random.default_rng(seed).normal(size=(7, 5)))


@given(gaussian)
def test_every_move_keeps_the_product_and_clears_what_it_says(A):
    work = Reduction(A)
    for move in diagonalise(work):
        np.testing.assert_allclose(work.U @ work.B @ work.V.T, A, atol=1e-13)
        assert all(work.B[place] == 0 for place in move.cleared)


@given(gaussian)
def test_reflections_leave_two_diagonals(A):
    run = record(A, bidiagonalise)
    assert run.first_within(diagonals=2) == len(run.moves) == 8
    assert run.zeros[-1] == 35 - 9
    assert not run.strays.any()


@given(gaussian)
def test_a_sweep_is_the_explicit_shifted_qr_step(A):
    B = bidiagonal_form(A)
    T, shift = B.T @ B, wilkinson_shift(B, 0, 4)
    corner = np.linalg.eigvalsh(T[-2:, -2:])
    assert shift == pytest.approx(corner[np.abs(corner - T[-1, -1]).argmin()])
    Q = np.linalg.qr(T - shift * np.eye(5)).Q
    work = Reduction(B)
    list(qr_sweep(work, 0, 4, shift))
    np.testing.assert_allclose(np.abs(work.B.T @ work.B), np.abs(Q.T @ T @ Q), atol=1e-7)


@given(gaussian)
def test_there_is_one_bulge_at_a_time_and_few_sweeps(A):
    run = record_sweeps(A, shifted=True, most_sweeps=15)
    bulges = run.strays.sum(axis=(1, 2))
    assert bulges.max() == 1
    assert not bulges[run.sweep_ends].any()
    assert run.settled[-1].sum() == 5
    np.testing.assert_allclose(run.diagonals[-1], np.linalg.svdvals(A))


def test_without_a_shift_an_entry_shrinks_by_the_squared_ratio():
    run = record_sweeps(with_spectrum([4, 2, 1.5]), shifted=False, most_sweeps=20)
    before, after = run.states[run.sweep_ends[-2:]].diagonal(1, axis1=1, axis2=2)
    np.testing.assert_allclose(np.abs(after / before), [(2 / 4) ** 2, (1.5 / 2) ** 2], rtol=1e-3)
    assert run.first_within(diagonals=1) is None


def test_refuses_values_that_overflow():
    with pytest.raises(InputError, match="overflows"):
        golub_reinsch(np.full((3, 3), 1e308))
