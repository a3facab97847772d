import itertools
import re

import pytest

from core.words import LANGUAGES
from lessons.by_hand import figures
from lessons.by_hand.settings import EXAMPLES
from tests.lessons.pages import figures_of, prose_of, run_page


def captions(page):
    return " ".join(sheet["caption"] for sheet in figures_of(page)[0]["data"])


def test_the_example_is_in_radicals():
    page = run_page("by_hand")
    assert r"\sqrt{3},\ 1" in prose_of(page)
    assert "decimals" not in captions(page)


def test_says_so_where_there_is_no_tidy_form():
    assert "decimals" in captions(run_page("by_hand", A=EXAMPLES["untidy"]))


@pytest.mark.parametrize(
    "A", ["0", "0 0; 0 0", "-2", "1 2 3 4", "1; 2; 3; 4", "1e3 1e-6; 1/3 0.7", "2 0; 0 2"]
)
def test_awkward_matrices_are_worked_to_the_end(A):
    page = run_page("by_hand", A=A)
    assert not page.error
    assert "gives A back" in captions(page)


def test_eigenvectors_give_a_only_when_their_signs_are_paired():
    for u, v in itertools.product(itertools.product((False, True), repeat=2), repeat=2):
        paired = [a != b for a, b in zip(u, v, strict=True)]
        expected = "same" if all(paired) else "other" if any(paired) else "negated"
        assert figures.outcome(figures.signed(u, v)[2]) == expected


def flatten_node(node):
    """Return a line of working as text, with [a b; c d] for a matrix and √(x) for a root."""
    match node:
        case {"rows": rows}:
            return f"[{'; '.join(' '.join(map(flatten_node, row)) for row in rows)}]"
        case {"inside": inside}:
            return f"√({flatten_node(inside)})"
        case {"top": top, "bottom": bottom}:
            return f"{flatten_node(top)}/{flatten_node(bottom)}"
        case {"line": content} | {"text": content}:
            return flatten_node(content)
        case list():
            return "".join(map(flatten_node, node))
    return node


def get_working(A):
    sheets = figures_of(run_page("by_hand", A=A))[0]["data"]
    return "\n".join(flatten_node([*sheet["lines"], sheet["caption"]]) for sheet in sheets)


@pytest.mark.parametrize(
    ("A", "expected"),
    [
        ("10 11; 9 10", ["[20.05 0; 0 0.04988]", "r = 2"]),
        ("2 2; 2 -2.000001", ["λ₁ ≈ 8.000", "σ₁ ≈ 2.828", "≈ λ² − 16.00λ + 64.00"]),
        ("1e-6 1000; 0 1e-6", ["[1000 0; 0 1×10⁻¹⁵]", "λ₂ ≈ 1×10⁻³⁰", "r = 2"]),
        ("√2 2; 1 √2", ["[1.41 2; 1 1.41]", "σ₁ ≈ 3", "[3 0; 0 0]", "r = 1"]),
        ("sqrt(3) 2; 0 √3", ["≈ λ² − 10λ + 9", "σ₁ ≈ 3", "σ₂ ≈ 1", "r = 2"]),
    ],
)
def test_rounded_values_are_marked_and_small_ones_are_kept(A, expected):
    working = get_working(A)
    assert [text for text in expected if text not in working] == []
    assert not re.search(r"\d{12}", working)


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_zero_matrix_has_no_energy_curve(language):
    page = run_page("by_hand", A="0 0; 0 0", lang=language)
    (charts,) = [figure["data"] for figure in figures_of(page) if figure["module"] == "curves"]
    assert [mark["kind"] for mark in charts[1]["marks"]] == ["note"]
