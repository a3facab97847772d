from concurrent.futures import ThreadPoolExecutor

import pytest
from streamlit.testing.v1 import AppTest

from core.models.one_gap import refilled
from core.tables.samples import sample_table
from lessons.missing_entries import gaps, restoring
from lessons.shared.pictures import sample_picture
from tests.lessons.pages import figures_of, run_page


def test_prepared_samples_need_no_visitor_and_are_not_fitted_again(monkeypatch):
    with ThreadPoolExecutor() as background:
        background.submit(restoring.prepare_samples).result()
    monkeypatch.delattr(restoring, "completion")
    _, fits = restoring.restorations(sample_picture("grass"), "scattered", "")
    assert all(fit.convergence.converged for fit in fits)
    assert all(run[-1][1] < run[0][1] for run in restoring.by_step(sample_picture("cat")).values())


def test_a_zero_in_the_gap_gives_224_and_not_5():
    assert refilled(0) == pytest.approx(5**0.5)
    assert refilled(5) == pytest.approx(5)
    assert refilled(0, times=200) == pytest.approx(5)


def test_the_fertility_contest_ends_as_the_prose_says():
    scattered, ends = (gaps.trials()[way].errors for way in ("scattered", "ends"))
    assert min(scattered, key=scattered.get) == "neighbours"
    assert ends["als"] < ends["neighbours"] < ends["soft_impute"] < ends["means"] / 3


def test_each_country_shown_has_entries_hidden_in_both_tests():
    rows = [sample_table("fertility").row_labels.index(name) for name in gaps.TESTED_COUNTRIES]
    assert all(trial.hidden[rows].any(axis=1).all() for trial in gaps.trials().values())


def test_the_ratings_contest_ends_as_the_prose_says():
    figures = figures_of(run_page("missing_entries"))
    (frames,) = [f["data"] for f in figures if f["setup"]["settings"] == {"stop": "penalty"}]
    boards = {frame["stop"]: frame["panels"][1] for frame in frames}
    usual, light = (
        {name: float(row[1]) for name, row in zip(board["row_names"], board["rows"], strict=True)}
        for board in (boards[1], boards[0.125])
    )
    assert usual["Bias-SVD"] < usual["Biases alone"] < usual["Overall mean"]
    assert usual["True SVD, gaps as 0"] > 1.5 * usual["Overall mean"]
    assert light["Bias-SVD"] > usual["Bias-SVD"]


def test_each_term_lowers_the_hidden_error_down_to_that_of_bias_svd():
    data = {
        f["setup"]["settings"].get("stop"): f["data"]
        for f in figures_of(run_page("missing_entries"))
    }
    errors = [frame["readouts"]["RMSE on hidden ratings"] for frame in data["terms"]]
    assert errors == sorted(set(errors), reverse=True)
    (board,) = [frame["panels"][1] for frame in data["penalty"] if frame["stop"] == 1]
    hidden = {name: row[1] for name, row in zip(board["row_names"], board["rows"], strict=True)}
    assert [errors[0], errors[-1]] == [hidden["Overall mean"], hidden["Bias-SVD"]]


def draw_flat_data():
    import numpy as np

    from core.pictures.reading import Picture
    from core.tables.table import Table
    from lessons.missing_entries import recommending, restoring
    from lessons.shared.cache import upload
    from lessons.shared.packing import pack
    from lessons.shared.visit import visit

    visit().slug = "missing_entries"
    for level in (0, 200):
        photo = upload(Picture(np.full((1, 1), level, np.uint8), (1, 1), (), b""), "", bytes(level))
        restoring.steps(photo), restoring.ranks(photo, True), restoring.shrinkages(photo)
        restoring.eraser(photo, "most", "".join(f";0 {y} 111 {y}" for y in range(112)))
    table = upload(Table(np.full((10, 2), 3.0), ("a", "b")), "", b"")
    recommending.scores(table, {"layout": "wide"})
    pack(recommending.newcomer(table, {"layout": "wide"}, "5" * 12))


def test_a_flat_picture_wholly_erased_and_identical_ratings_are_drawn():
    page = AppTest.from_function(draw_flat_data, default_timeout=60).run()
    assert [problem.value for problem in page.exception] == []
