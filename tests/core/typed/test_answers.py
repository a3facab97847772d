import math

import pytest

from core import InputError, parse_answer
from tests.core.typed.cases import INPUT_CASES


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("105/17", [105 / 17]),
        ("6.176", [6.176]),
        ("6,176", [6.176, 6176]),
        ("0,5", [0.5]),
        ("50 050", [50050]),
        ("sqrt(3)", [math.sqrt(3)]),
        ("2√3", [2 * math.sqrt(3)]),
        ("k = 07", [7]),
        ("−2²", [-4]),
        ("1.5×10⁻³", [0.0015]),
        ("1e-08", [1e-8]),
        ("９５％", [95, 0.95]),
        ("1/3√2", [1 / math.sqrt(18), math.sqrt(2) / 3]),
        ("-6 3/17", [-105 / 17]),
        ("6 105/170", [6105 / 170, 6 + 105 / 170]),
        ("2½", [2.5]),
        ("σ₁ ≈ 1.5x10^3", [1500]),
        ("45°", [45]),
        ("根号2", [math.sqrt(2)]),
        ("SQRT3", [math.sqrt(3)]),
        (r"$\frac{\sqrt{3}}{2}$", [math.sqrt(0.75)]),
        ("~6.71.", [6.71]),
        ("2π", [math.tau]),
    ],
)
def test_answers_are_read(text, meant):
    assert parse_answer(text) == pytest.approx(meant)


@pytest.mark.parametrize(
    "text",
    [
        "",
        "two",
        "1/0",
        "sqrt(-1)",
        "9^9^9^9",
        "1e999",
        "print(1)",
        "(1).real",
        "(" * 99,
        "1 2",
        "nan",
        "1_0",
    ],
)
def test_anything_else_is_refused(text):
    with pytest.raises(InputError):
        parse_answer(text)


@pytest.mark.parametrize("case", INPUT_CASES["answers"], ids=lambda case: case["name"])
def test_ordinary_answer_is_among_the_readings(case):
    assert pytest.approx(case["expected"]) in parse_answer(case["text"])
