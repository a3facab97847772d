"""The parts that every page uses."""

import json
from fractions import Fraction

import numpy as np
import pytest
from streamlit.testing.v1 import AppTest

from core import InputError
from core.words import PLACEHOLDER, read_labels
from lessons.shared.notation import latex, number
from lessons.shared.packing import pack
from lessons.shared.questions import RIGHT, WRONG, Calculation
from lessons.shared.settings import Matrix, Real, Whole
from lessons.shared.text import LESSONS, markdown
from tests.lessons.pages import run_page


@pytest.mark.parametrize(
    ("value", "text"),
    [(105 / 17, "6.176"), (50050, "50,050"), (2021, "2021"), (-1.2e-8, "−1.2×10⁻⁸"), (-0.0, "0")],
)
def test_numbers(value, text):
    assert number(value) == text


def test_values_are_typeset_in_formulas_and_stay_text_outside():
    filled = markdown(r"{{name}} has $\cu{{{x}}}$", name="![x](y) $a$", x=Fraction(-1, 2))
    assert filled == r"\!\[x\]\(y\) \$a\$ has $\textcolor{#2563d9}{-\tfrac{1}{2}}$"
    assert latex(np.array([1, 2.5])) == r"\begin{bmatrix} 1 \\ 2.5 \end{bmatrix}"


@pytest.mark.parametrize(
    ("typed", "verdict"),
    [("105/17", RIGHT), ("6.176", RIGHT), ("6,176", RIGHT), ("20/17", "outside"), ("6", WRONG)],
)
def test_calculations_are_judged(typed, verdict):
    assert Calculation(105 / 17, mistakes={"outside": 20 / 17}).judge(typed) == verdict


def test_a_count_must_be_exact():
    assert [Calculation(50050).judge(typed) for typed in ("50,050", "50000")] == [RIGHT, WRONG]


@pytest.mark.parametrize(
    ("setting", "text"),
    [
        (Whole("k", 1, 1, 9), "10"),
        (Whole("k", 1, 1, 9), "1.5"),
        (Real("t", 0, 0, 1), "nan"),
        (Matrix("A", (), (2, 2), (2, 2)), "1 2 3; 4 5 6"),
        (Matrix("A", (), (1, 1), (1, 1)), "1e99"),
    ],
)
def test_settings_refuse_what_is_out_of_bounds(setting, text):
    with pytest.raises(InputError):
        setting.parse(text)


def test_a_link_keeps_the_parts_that_can_be_read():
    page = run_page("geometry", A="3 0; 0 1/2", turn="999")
    assert page.text_input[0].value == "3 0; 0 0.5"
    assert "could not be read" in page.warning[0].value


def test_an_array_is_packed_once():
    packed = pack([np.arange(3), np.arange(3), np.float32(1)])
    first, second, scalar = json.loads(packed.json)
    assert (first, scalar) == (second, 1)
    np.testing.assert_array_equal(np.frombuffer(packed.arrays), [0, 1, 2])


def test_shared_labels_match_across_languages():
    for path in (LESSONS / "shared").glob("*en.toml"):
        english, chinese = read_labels(path), read_labels(path.with_stem(path.stem[:-2] + "zh"))
        assert english.keys() == chinese.keys()
        for key, text in english.items():
            assert set(PLACEHOLDER.findall(text)) == set(PLACEHOLDER.findall(chinese[key]))


def two_visitors():
    import streamlit as st

    from lessons.shared import cache

    calls = []

    @cache.cached
    def work(data):
        calls.append(data[0].name)

    for _ in range(2):
        for _ in range(2):
            work((cache.sample(1, "sample"),))
            work((cache.upload(1, "upload", b"same bytes"),))
        cache._private_slots.clear()  # as when a visitor leaves
    st.text(" ".join(calls))


def test_samples_are_computed_once_and_uploads_go_with_their_visitor():
    assert AppTest.from_function(two_visitors).run().text[0].value == "sample upload upload"
