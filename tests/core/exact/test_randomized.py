from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from core import randomized_stages, randomized_svd
from core.exact import five_by_five
from core.exact.five_by_five import A, example
from core.exact.randomized import householder_basis, worked_run
from core.exact.surds import convert_entries, fractions, sqrt
from core.typed.matrices import parse_matrix

ROOT_17 = sqrt(Fraction(17))


def test_every_stage_of_the_five_by_five_example():
    run = example()
    assert run.Y[:, 0].tolist() == [4, 0, 0, 0, 1]
    assert (run.Q[:, 0] * ROOT_17).tolist() == [4, 0, 0, 0, 1]
    assert (run.B[0] * 2 * ROOT_17).tolist() == [32, 0, 0, 0, 1]
    assert run.small.squares == [Fraction(1025, 68), 9, 4, 1]
    assert (run.small.V[:, 0] * sqrt(Fraction(1025))).tolist() == [32, 0, 0, 0, 1]
    entries = {place: str(x) for place, x in np.ndenumerate(run.answer) if x}
    assert entries == {
        (0, 0): "64/17",
        (0, 4): "2/17",
        (1, 1): "3",
        (4, 0): "16/17",
        (4, 4): "1/34",
    }
    errors = run.outside, run.inside, run.total, run.least
    assert [str(error) for error in errors] == ["20/17", "5", "105/17", "21/4"]


@pytest.mark.parametrize("q", range(4))
@pytest.mark.parametrize("t", ["0", "2", "7.25", "14.31", "14.32", "20"])
def test_follows_the_closed_form_through_the_jump_in_both_arithmetics(t, q):
    t = Fraction(t)
    s = t / 64**q
    jumped = s**2 > Fraction(1024, 5)
    run, floats = example(t, q), five_by_five.lean(float(t), q)
    assert run.outside == 16 * (s**2 + 1) / (s**2 + 64)
    assert run.total == (Fraction(69, 4) if jumped else 21 * (s**2 + 16) / (s**2 + 64))
    assert (run.answer.tolist() == np.diag([0, 3, 2, 0, 0]).tolist()) == jumped
    assert floats.dropped == jumped == (s > five_by_five.jump())
    assert floats.split.total == pytest.approx(float(run.total))
    public = randomized_svd(A, 2, omega=run.omega, power_steps=q)
    np.testing.assert_allclose(public.reconstruct(), run.answer.astype(float), atol=1e-12)


def test_power_steps_give_the_published_fractions():
    totals = [str(example(power_steps=q).total) for q in (1, 2)]
    assert totals == ["344085/65537", "1409286165/268435457"]


def test_a_repeated_sample_gives_one_direction_where_numpy_invents_a_second():
    run = worked_run(fractions(np.eye(3)), fractions([[1, 1], [0, 0], [0, 0]]), 2)
    assert (run.Q.shape[1], run.k, run.total) == (1, 1, 2)
    assert run.answer.tolist() == np.diag([1, 0, 0]).tolist()
    assert len(randomized_svd(run.A, 2, omega=run.omega, power_steps=0).s) == 1
    assert np.linalg.matrix_rank(householder_basis(run.Y)) == 2


@st.composite
def problems(draw):
    m, n, samples = (draw(st.integers(1, 5)) for _ in range(3))
    matrix, omega = (
        draw(arrays(int, s, elements=st.integers(-3, 3))) for s in ((m, n), (n, samples))
    )
    return matrix, omega, draw(st.integers(1, min(m, n))), draw(st.integers(0, 2))


@settings(derandomize=True, deadline=None, max_examples=100)
@given(problems())
def test_any_small_run_agrees_with_floating_point_and_splits(problem):
    matrix, omega, k, q = problem
    run = worked_run(fractions(matrix), fractions(omega), k, q)
    assert run.Q.shape[1] == np.linalg.matrix_rank(matrix @ omega)
    assert float(run.total) == pytest.approx(float(run.outside + run.inside), abs=1e-9)
    assert float(run.total) >= float(run.least) - 1e-9
    floats = randomized_stages(matrix, k, omega=omega, power_steps=q)
    # Rounding can let floating point see a direction that an exactly deficient sample lacks.
    if floats.Q.shape == run.Q.shape:
        error = np.sum((matrix - floats.result.reconstruct()) ** 2)
        assert float(run.total) == pytest.approx(error, abs=1e-8)


def test_long_fractions_give_a_floating_point_basis():
    matrix = A + Fraction(1, 10**20 + 39)
    run = worked_run(matrix, five_by_five.omega(), 2, 3)
    assert run.Q.dtype == float
    np.testing.assert_allclose(run.Q.T @ run.Q, np.eye(4), atol=1e-15)
    assert run.total == pytest.approx(21 / 4)


@pytest.mark.parametrize("power_steps", [0, 3])
@pytest.mark.parametrize(
    ("text", "expected_rank"),
    [("1000 0; 0 1.5e-6", 2), ("1000 1; 1e-6 1.5e-6", 2), ("√2 2; 1 √2", 1), ("√2 2; 1 √3", 2)],
)
def test_basis_has_the_rank_of_the_sample(text, expected_rank, power_steps):
    matrix = convert_entries(parse_matrix(text))
    assert worked_run(matrix, matrix.T, 1, power_steps).Q.shape == (2, expected_rank)


def test_gaussian_draws_have_the_known_mean():
    totals = five_by_five.gaussian_totals(500)
    assert totals.min() >= 21 / 4
    assert totals.mean() == pytest.approx(6.06, abs=3 * totals.std() / 500**0.5)
