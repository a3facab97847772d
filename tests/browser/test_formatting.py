"""The JavaScript half of the number format, against the shared vectors and against Python."""

from pathlib import Path

import pytest

from core.formatting import format_number
from tests.core.test_formatting import VECTORS, generate_values

MODULE = Path(__file__).parents[2] / "assets" / "kit" / "format.js"
CALL_FUNCTION = """async ([source, name, calls]) => {
    const url = URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
    const module = await import(url);
    return calls.map((parameters) => module[name](...parameters));
}"""


@pytest.fixture(scope="module")
def call_function(chromium):
    with chromium.new_page() as page:
        source = MODULE.read_text("utf-8")
        yield lambda name, calls: page.evaluate(CALL_FUNCTION, [source, name, calls])


@pytest.mark.parametrize(
    ("name", "group"), [("formatNumber", "numbers"), ("formatPercent", "percentages")]
)
def test_numbers_match_shared_vectors(call_function, name, group):
    calls = [[float(vector["value"]), vector["digits"]] for vector in VECTORS[group]]
    expected = [{"text": v["text"], "isRounded": v["is_rounded"]} for v in VECTORS[group]]
    assert call_function(name, calls) == expected


def test_templates_match_shared_vectors(call_function):
    calls = [[vector["template"], vector["values"]] for vector in VECTORS["templates"]]
    assert call_function("fill", calls) == [vector["text"] for vector in VECTORS["templates"]]


def test_formatted_number_keeps_its_rounding_in_a_template(call_function):
    calls = [["σ₁", 1.25, 3], ["σ₁", 1.25, 2]]
    assert call_function("formatEquation", calls) == ["σ₁ = 1.25", "σ₁ ≈ 1.3"]


def test_random_numbers_match_python(call_function):
    calls = generate_values(4000)
    texts = [format_number(*call) for call in calls]
    expected = [{"text": text, "isRounded": text.is_rounded} for text in texts]
    assert call_function("formatNumber", calls) == expected
