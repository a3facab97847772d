import numpy as np
import pytest
from numpy.testing import assert_allclose

from core.applications.regression import Regression
from core.tables.samples import sample_table


def make_table():
    generator = np.random.default_rng(0)
    return generator.normal(size=(40, 5)) @ generator.normal(size=(5, 5)) * [1, 10, 0.1, 3, 50] + 7


@pytest.mark.parametrize("standardise", [False, True])
def test_ridge_solves_the_penalised_normal_equations(standardise):
    table, penalties = make_table(), [0.0, 0.3, 100.0]
    A, b = np.column_stack([np.ones(len(table)), table[:, 1:]]), table[:, 0]
    weights = np.append(0, A[:, 1:].var(axis=0, ddof=1) if standardise else np.ones(4))
    fits = Regression(table, 0).fit_ridge(penalties, standardise=standardise)
    for penalty, fit in zip(penalties, fits, strict=True):
        expected = np.linalg.solve(A.T @ A + penalty * np.diag(weights), A.T @ b)
        assert_allclose(fit.coefficients, expected, rtol=1e-7)
        assert fit.r_squared == pytest.approx(1 - np.sum((b - A @ expected) ** 2) / (40 * b.var()))


def test_total_least_squares_gives_pearsons_published_line(reference):
    fit = Regression(sample_table("pearson").values, 1).fit_total(standardise=False)
    pearson = reference["pearson_1901"]
    assert_allclose(fit.coefficients, [pearson["tls_intercept"], pearson["tls_slope"]])


def test_standardised_total_slope_is_the_ratio_of_the_standard_deviations():
    x, y = sample_table("pearson").values.T
    fit = Regression(np.column_stack([x, np.full(len(x), 0.1), y]), 2).fit_total(standardise=True)
    assert_allclose(fit.coefficients[1:], [-y.std() / x.std(), 0])


def test_constant_target_has_no_r_squared():
    table = make_table()
    table[:, 2] = 0.1
    regression = Regression(table, 2)
    ridge_fits = regression.fit_ridge([1.0], standardise=True)
    for fit in (regression.fit_ordinary(), regression.fit_total(standardise=True), *ridge_fits):
        assert fit.r_squared is None
        assert fit.coefficients.tolist() == [0.1, 0, 0, 0, 0]


def test_uncorrelated_and_exact_targets_have_r_squared_0_and_1():
    x = np.array([-0.3, -0.1, 0.1, 0.3])
    assert Regression(np.column_stack([x, x**2]), 1).fit_ordinary().r_squared == 0
    assert Regression(np.column_stack([x, 3 * x + 1]), 1).fit_ordinary().r_squared == 1


def test_unused_predictor_has_a_coefficient_of_exactly_zero():
    table = make_table()
    table[:, 0] = 2 * table[:, 1] + 3
    coefficients = Regression(table, 0).fit_ordinary().coefficients
    assert_allclose(coefficients, [3, 2, 0, 0, 0], rtol=1e-12, atol=0)
