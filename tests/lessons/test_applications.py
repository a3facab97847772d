"""The numbers on the pages of least_squares and pca."""

from fractions import Fraction

import numpy as np
import pytest
from numpy.testing import assert_allclose

from core.applications.components import moved_along
from core.applications.fitting import linear_model, term_by_term
from core.applications.pca import pca
from core.exact.components import worked_pca
from core.exact.surds import fractions
from lessons.least_squares.settings import POINTS
from tests.lessons.pages import figures_of, prose_of, run_page


def test_each_term_takes_its_share_off_the_squared_misfit_and_they_end_at_the_fit():
    A, b = linear_model(np.array(POINTS.default, dtype=float), 1)
    found = term_by_term(A, b)
    assert_allclose(found.sums[-1], np.polyfit(A[:, 1], b, 1)[::-1])
    assert_allclose(-np.diff(found.misfits**2), found.along**2)
    assert_allclose(found.amounts, found.along / found.svd.s)


def test_points_above_one_another_skip_the_second_term():
    page = run_page("least_squares", points="; ".join(f"3 {y}" for y in range(7)))
    (frames,) = [f["data"] for f in figures_of(page) if f["setup"]["settings"] == {"stop": "terms"}]
    assert "skipped" in frames[2]["caption"]
    assert frames[2]["readouts"] == frames[1]["readouts"]


@pytest.mark.parametrize("seed", range(5))
def test_the_worked_components_are_those_of_the_covariance_matrix(seed):
    X = np.random.default_rng(seed).integers(-9, 10, (5, 2 + seed % 2))
    found = worked_pca(fractions(X))
    variances = np.linalg.eigvalsh(np.cov(X.T))[::-1]
    assert_allclose(found.variances.astype(float), variances)
    assert_allclose(np.cov(found.scores.astype(float).T), np.diag(variances), atol=1e-10)


def test_the_worked_example_is_exact():
    found = worked_pca(fractions([[9, 11], [10, 10], [11, 9]]))
    assert [(type(x), x) for x in found.variances] == [(Fraction, 2), (Fraction, 0)]


@pytest.mark.parametrize("X", ["0 0; 0 0; 0 0", "1 2 3; 4 5 6; 7 8 10", "1e3 1e-6; 1/3 0.7; 2 2"])
def test_awkward_samples_are_worked_to_the_end(X):
    page = run_page("pca", X=X)
    assert not page.error
    assert not page.session_state.visit.link_was_mangled


def test_moving_along_a_direction_changes_only_that_score():
    found = pca(np.random.default_rng(0).normal(3, 2, (30, 4)))
    scores = found.scaling.apply(moved_along(found, -2, 4)) @ found.directions.T
    assert_allclose(scores, np.diag(-2 * found.scores.std(axis=0, ddof=1)), atol=1e-12)


@pytest.mark.parametrize(
    ("link", "told"), [({}, True), ({"table": "iris"}, False), ({"centre": "false"}, False)]
)
def test_the_penguins_story_is_told_only_beside_their_figure(link, told):
    assert ("Gentoos" in prose_of(run_page("pca", **link))) == told
