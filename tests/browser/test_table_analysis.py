"""PCA and least squares on an uploaded table, from the controls to the downloaded files."""

import numpy as np
import pandas as pd
from numpy.testing import assert_allclose
from playwright.sync_api import expect

from tests.browser.test_own_matrix import upload

ROW_COUNT, COLUMN_COUNT = 60, 24


def make_table():
    generator = np.random.default_rng(0)
    values = generator.normal(size=(ROW_COUNT, COLUMN_COUNT)).round(3)
    values[7] *= 6
    table = pd.DataFrame(values, columns=[f"gene {chr(65 + j)}" for j in range(COLUMN_COUNT)])
    table.insert(0, "sample", [f"sample {i}" for i in range(ROW_COUNT)])
    table.insert(3, "tissue", np.resize(["liver", "lung", "skin"], ROW_COUNT))
    table["batch"] = np.resize([f"lot {letter}" for letter in "abcdefgh"], ROW_COUNT)
    return table


def open_with_table(learner, slug, step_name):
    step = learner.open(slug).reach(step_name)
    upload(learner, step, "genes.csv", make_table().to_csv(index=False).encode())
    return step


def download_table(learner, step, button_name):
    with learner.page.expect_download() as download:
        step.get_by_role("button", name=button_name).click()
    learner.settle()
    return pd.read_csv(download.value.path())


def test_pca_colours_names_and_downloads_a_wide_table(learner):
    step, table = open_with_table(learner, "pca", "penguins"), make_table()
    expect(step.locator(".legend").first).to_contain_text("lung")
    expect(step.locator("svg text", has_text="sample 7")).to_have_count(1)
    expect(step.locator(".cells").last.locator("th[scope=row]")).to_have_count(COLUMN_COUNT)
    step.get_by_role("combobox", name="Colour by").select_option(label="batch")
    expect(step.locator(".legend").first).to_contain_text("lot h")

    X = table.select_dtypes("number")
    scores, loadings, variances = (
        download_table(learner, step, name) for name in ("Scores", "Loadings", "Variances")
    )
    assert scores["sample"].equals(table["sample"])
    assert loadings["column"].tolist() == X.columns.tolist()
    product = scores.filter(like="score_").values @ loadings.filter(regex=r"^v\d").values.T
    rebuilt = product * loadings["scale"].values + loadings["subtracted_mean"].values
    assert_allclose(rebuilt, X, atol=1e-10)
    assert_allclose(variances["variance"], np.linalg.eigvalsh(X.cov())[::-1])
    assert learner.blemishes() == []


def test_least_squares_shows_and_downloads_every_coefficient(learner):
    step, X = open_with_table(learner, "least_squares", "own_table"), make_table()
    X = X.select_dtypes("number")
    b = X.pop("gene D").values
    A = np.column_stack([np.ones(ROW_COUNT), X])
    cells = step.locator(".cells").last.locator("td")
    expect(cells).to_have_count(COLUMN_COUNT)
    coefficients = download_table(learner, step, "Coefficients")
    assert coefficients["term"].tolist() == ["intercept", *X.columns]
    assert_allclose(coefficients["coefficient"], np.linalg.lstsq(A, b)[0])

    step.get_by_text("Ridge", exact=True).click()
    weights = np.diag(np.append(0, X.var()))
    for key, penalty in (("Home", 1e-4), ("End", 1e8)):
        learner.settle()
        step.get_by_role("slider").press(key)
        learner.settle()
        expected = np.linalg.solve(A.T @ A + penalty * weights, A.T @ b)
        assert_allclose(download_table(learner, step, "Coefficients")["coefficient"], expected)
        assert_allclose(float(cells.first.inner_text().replace("−", "-")), expected[0], rtol=1e-5)
    assert_allclose(download_table(learner, step, "Predictions")["residual"], b - A @ expected)

    step.get_by_text("Total", exact=True).click()
    expect(step).to_contain_text("perpendicular distances in the standardised columns")
    assert learner.settle().blemishes() == []
