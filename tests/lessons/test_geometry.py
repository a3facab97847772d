"""What the geometry lesson says about degenerate and badly scaled matrices."""

import re

import pytest

from core.words import LANGUAGES, PLACEHOLDER
from lessons.geometry.settings import EXAMPLES
from lessons.shared.text import labels
from tests.lessons.pages import figures_of, prose_of, run_page


def get_figure_data(page, name):
    return next(f["data"] for f in figures_of(page) if f["module"] == f"geometry/{name}")


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize(
    ("A", "expected_keys"),
    [
        (EXAMPLES["reflection"], ["no_turn_in", "no_stretch", "flip"]),
        (EXAMPLES["rotation"], ["no_turn_in", "no_stretch", "turn_circle"]),
        (EXAMPLES["equal"], ["no_turn_in", "stretch_circle", "turn_circle"]),
        (EXAMPLES["symmetric"], ["turn_in", "stretch_ellipse", "turn_ellipse"]),
        (EXAMPLES["rank_one"], ["turn_in", "stretch_segment", "turn_segment"]),
        ("1 0; 0 1", ["no_turn_in", "no_stretch", "no_turn_out"]),
        ("2 0; 0 1", ["no_turn_in", "stretch_ellipse", "no_turn_out"]),
        ("0 1; 2 0", ["no_turn_in", "stretch_ellipse", "flip"]),
        ("0 0; 0 0", ["no_turn_in", "stretch_point", "no_turn_out"]),
        ("√2 2; 1 √2", ["turn_in", "stretch_segment", "turn_segment"]),
        ("1e-6 1000; 0 1e-6", ["turn_in", "stretch_ellipse", "turn_ellipse"]),
    ],
)
def test_stage_captions_describe_what_each_factor_does(A, expected_keys, language):
    captions = get_figure_data(run_page("geometry", A=A, lang=language), "stages")["captions"]
    for caption, key in zip(captions[1:], expected_keys, strict=True):
        literals = PLACEHOLDER.split(labels("geometry", language)[f"stage.{key}"])[::2]
        assert re.fullmatch(".+".join(map(re.escape, literals)), caption), key


def test_a_small_matrix_is_not_shown_as_zeros():
    page = run_page("geometry", A="0.001 0.002; 0.003 0.001")
    _, Sigma, _ = get_figure_data(page, "stages")["factors"]
    assert Sigma["rows"] == [["0.003618", "0"], ["0", "0.001382"]]
    assert r"0.003449,\ -0.001449" in prose_of(page)
    assert "0.00162 & 0.001 " in prose_of(page)


def test_a_double_eigenvalue_has_no_roundoff():
    assert r"eigenvalues $0,\ 0$" in prose_of(run_page("geometry", A="0.3 0.9; -0.1 -0.3"))


def test_only_a_matrix_of_rank_one_keeps_all_its_energy():
    assert r"keeps 100\%" in prose_of(run_page("geometry", A=EXAMPLES["rank_one"]))
    assert r"99\.9999\%" in prose_of(run_page("geometry", A="1000 0; 0 1e-6"))
    page = run_page("geometry", A="0 0; 0 0", M="0 0; 0 0")
    assert "no energy to keep" in prose_of(page)
    assert "100" not in prose_of(page) + str(get_figure_data(page, "ellipsoid")["bars"])


def test_the_ellipsoid_has_the_exact_rank():
    page = run_page("geometry", M="1e-6 1000; 0 1e-6")
    assert get_figure_data(page, "ellipsoid")["caption"].startswith("Rank 2")
