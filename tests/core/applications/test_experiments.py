"""What the least-squares and PCA lessons claim about their small examples."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

from core import pca
from core.applications import fitting
from core.applications.components import analyse, angle_of_first_axis, cast_shadows
from core.applications.least_squares import truncation_filter
from core.applications.regression import Regression
from core.applications.sensitivity import blurred_signal, solution_family, wobble
from core.tables.samples import published_answers, sample_table


def test_longleys_fit_and_the_digits_that_the_normal_equations_lose(reference):
    longley, table = reference["nist_longley"], sample_table("longley").values
    certified = np.array(longley["coefficients_intercept_first"])
    assert_allclose(published_answers("longley")["coefficients"], certified, rtol=0)
    fit = Regression(table, 0).fit_ordinary()
    assert fit.r_squared == pytest.approx(longley["r_squared"], rel=1e-10)
    textbook = fitting.by_normal_equations(*fitting.linear_model(table, 0))
    digits = [fitting.correct_digits(x, certified).mean() for x in (fit.coefficients, textbook)]
    assert digits[0] > digits[1] + 2


def test_pearsons_line(reference):
    line = fitting.fit_line(sample_table("pearson").values, total=True)
    pearson = reference["pearson_1901"]
    assert_allclose([line.intercept, line.slope], [pearson["tls_intercept"], pearson["tls_slope"]])


def test_every_solution_fits_equally_and_the_pseudoinverse_is_shortest():
    family = solution_family(np.array([[1.0, 2], [2, 4]]), np.array([3.0, 11]), np.arange(-2.0, 3))
    assert_allclose(family.shortest, [1, 2])
    assert_allclose(family.misfits, np.sqrt(5))
    assert family.lengths.argmin() == 2


def test_the_worst_nudge_is_magnified_by_the_condition_number():
    assert_allclose(wobble(20, 0.05, np.array([0.0, 90])).changes, [0.05, 1])


@pytest.mark.parametrize("seed", range(5))
def test_truncation_first_helps_and_then_ruins(seed):
    blur = blurred_signal(48, 0.005, seed)
    errors = [blur.restore(truncation_filter(blur.svd.s, k))[1] for k in (6, 19, 48)]
    assert errors[1] < errors[0] / 2 < errors[2] / 100


def test_the_widest_shadow_is_on_the_first_direction():
    points = sample_table("pearson").values
    cast = cast_shadows(points, np.array([0, angle_of_first_axis(points)]))
    assert_allclose(cast.feet[0, :, 0], points[:, 0])
    assert_allclose([cast.along[1], cast.across[1]], pca(points).variances)


def test_mass_rules_the_penguins_until_they_are_standardised():
    X = sample_table("penguins").values
    raw, fair = (analyse(X, centre=True, standardise=on).components for on in (False, True))
    assert raw.directions[0, 3] > 0.999
    assert np.abs(fair.directions[0]).min() > 0.39
