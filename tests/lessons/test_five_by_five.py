import numpy as np
import pytest

from core.typed.matrices import format_matrix
from lessons.five_by_five import exercises
from lessons.five_by_five.settings import EXAMPLES
from tests.lessons.pages import figures_of, prose_of, run_page


def own_sheets(page):
    return [f["data"] for f in figures_of(page) if f["module"] == "working/sheets"][-1]


def test_shows_the_four_errors_exactly():
    prose = prose_of(run_page("five_by_five"))
    assert all(rf"frac{{{a}}}{{{b}}}" in prose for a, b in ((20, 17), (105, 17), (21, 4)))
    assert "8.5" in prose.replace("\\", "")


def test_the_first_figure_holds_the_total_back():
    walk = figures_of(run_page("five_by_five"))[0]["data"]
    assert "Is that the error of our answer?" in walk[-1]["caption"]
    assert "'105'" not in str(walk)


def test_power_steps_are_exact_on_the_page():
    assert r"\frac{1409286165}{268435457}" in prose_of(run_page("five_by_five", power_steps=2))


def test_the_exercise_quotes_the_first_row_of_b_even_when_it_is_not_the_longest():
    questions = [exercises.total_error.pose(np.random.default_rng(seed)) for seed in range(20)]
    firsts = {question.values["t"]: float(question.values["first"]) for question in questions}
    assert min(firsts.values()) < 9
    assert firsts == pytest.approx({t: (1024 + t * t / 4) / (t * t + 64) for t in firsts})


def test_the_repeated_sample_has_rank_one():
    A, omega = map(format_matrix, EXAMPLES["repeated"])
    captions = [
        sheet["caption"] for sheet in own_sheets(run_page("five_by_five", A=A, omega=omega))
    ]
    assert any("rank r = 1" in caption for caption in captions)


def test_a_gaussian_draw_is_shown_in_decimals_and_says_so():
    page = run_page("five_by_five")
    assert not any("decimals" in sheet["caption"] for sheet in own_sheets(page))
    next(button for button in page.button if "Gaussian" in button.label).click().run()
    assert not page.exception
    assert any("decimals" in sheet["caption"] for sheet in own_sheets(page.run()))


@pytest.mark.parametrize(
    ("A", "omega"),
    [
        ("0 0; 0 0", "1; 1"),
        ("1 2; 3 4", "0; 0"),
        ("7", "1 2 3"),
        ("1 2 3", "1"),
        ("1e3 0; 0 1e-6", "1 1; 1 2; 5 5"),
    ],
)
def test_awkward_matrices_run_to_the_end(A, omega):
    page = run_page("five_by_five", A=A, omega=omega, rank=5, own_power=3)
    assert not page.error
    assert own_sheets(page)[-1]["verb"] == "errors"
