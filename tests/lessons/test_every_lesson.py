"""What holds for each page of the course. Choose one with ``-k <its folder>``."""

import ast
import re

import numpy as np
import pytest
from streamlit.testing.v1 import AppTest

from core.words import LANGUAGES, PLACEHOLDER
from lessons.course import SLUGS
from lessons.shared.exercises import Exercise
from lessons.shared.lesson import load
from lessons.shared.settings import Choice, Matrix, Real, Switch, Whole
from lessons.shared.text import labels, sections
from tests.lessons.pages import figures_of, run_page

LESSONS = [slug for slug in SLUGS if slug not in ("start", "review")]
FORMULA = re.compile(r"\$\$.+?\$\$|\$.+?\$", re.DOTALL)


def formulas(text):
    return {re.sub(r"\s+|\\text\{[^{}]*\}", "", formula) for formula in FORMULA.findall(text)}


@pytest.mark.parametrize("slug", SLUGS)
@pytest.mark.parametrize("table", [labels, sections])
def test_languages_have_the_same_keys_placeholders_and_formulas(slug, table):
    english, chinese = table(slug, "en"), table(slug, "zh")
    assert english.keys() == chinese.keys()
    for key, text in english.items():
        assert set(PLACEHOLDER.findall(text)) == set(PLACEHOLDER.findall(chinese[key])), key
        assert formulas(text) == formulas(chinese[key]), key


@pytest.mark.parametrize("slug", SLUGS)
@pytest.mark.parametrize("language", LANGUAGES)
def test_opens_with_a_figure_and_no_complaint(slug, language):
    page = run_page(slug, lang=language)
    assert page.title[0].value == labels(slug, language)["question"]
    assert figures_of(page)
    assert [message.value for message in page.error] == []


@pytest.mark.parametrize("slug", SLUGS)
def test_opens_with_every_setting_at_both_ends(slug):
    def ends(setting):
        match setting:
            case Whole() | Real():
                return setting.low, setting.high
            case Choice():
                return setting.options[0], setting.options[-1]
            case Switch():
                return False, True
        return setting.default, setting.default

    linked = [setting for setting in load(slug).settings if setting.linked]
    for end in (0, 1):
        page = run_page(slug, **{s.name: s.format(ends(s)[end]) for s in linked})
        assert figures_of(page)
        assert not page.session_state.visit.link_was_mangled


def make_degenerate_entry(kind, setting, row, column):
    smallest = setting.largest**-2
    return {
        "zero": "0",
        "identity": str(int(row == column)),
        "rank_one": f"{row + 1}/{column + 3}",
        "radicals": f"sqrt({(row + 1) * (column + 2)})",
        "both_magnitudes": f"{setting.largest if column == row + 1 else 1.5 * smallest:g}",
    }[kind]


@pytest.mark.filterwarnings("error::RuntimeWarning")
@pytest.mark.parametrize("kind", ["zero", "identity", "rank_one", "radicals", "both_magnitudes"])
@pytest.mark.parametrize(
    "slug",
    ["geometry", "by_hand", "best_approximation", "five_by_five", "error_split", "algorithms"],
)
def test_opens_with_degenerate_matrices_of_both_sizes(slug, kind):
    matrices = [setting for setting in load(slug).settings if isinstance(setting, Matrix)]
    for end, language in enumerate(LANGUAGES):
        query = {
            s.name: "; ".join(
                " ".join(make_degenerate_entry(kind, s, i, j) for j in range(s.columns[end]))
                for i in range(s.rows[end])
            )
            for s in matrices
        }
        page = run_page(slug, lang=language, **query)
        assert not page.session_state.visit.link_was_mangled
        assert [message.value for message in page.error] == []


@pytest.mark.parametrize("slug", LESSONS)
def test_snippet_prints_the_numbers_on_the_page(slug):
    (code,) = [block.value for block in run_page(slug).code if "print(" in block.value]
    promised = re.findall(r"^\s*print\(.*\)\s+# (.+)$", code, re.MULTILINE)
    printed = []
    exec(code.replace("svd_lab.core", "core"), {"print": printed.append})
    assert len(printed) == len(promised) > 0
    for value, promise in zip(printed, promised, strict=True):
        expected = ast.literal_eval(promise)
        np.testing.assert_allclose(np.asarray(value, dtype=float), expected, rtol=1e-4, atol=1e-9)


@pytest.mark.parametrize("slug", LESSONS)
def test_has_three_to_five_exercises(slug):
    assert 3 <= sum(isinstance(step, Exercise) for step in load(slug).steps) <= 5


@pytest.mark.parametrize("slug", SLUGS)
def test_preparing_needs_no_visitor(slug, monkeypatch):
    asked = []
    monkeypatch.setattr("lessons.shared.visit.get_script_run_ctx", lambda: asked.append(slug))
    load(slug).prepare()
    assert asked == []


def check_exercises(slug):
    import numpy as np

    from lessons.shared.exercises import Exercise
    from lessons.shared.frame import show_lesson
    from lessons.shared.lesson import load
    from lessons.shared.questions import RIGHT, Calculation, Prediction, Task
    from lessons.shared.text import prose, sections

    show_lesson(slug)
    kinds = set()
    for exercise in (step for step in load(slug).steps if isinstance(step, Exercise)):
        name = exercise.__name__
        written = {key for key in sections(slug, "en") if key.startswith(f"{name}.")}
        questions = [exercise.pose(np.random.default_rng(seed)) for seed in range(20)]
        for question in questions:
            kinds.add(type(question))
            needed = ["question", "hint", "solution"]
            if isinstance(question, Prediction):
                needed += [f"option.{option}" for option in question.options]
                needed += [f"why.{other}" for other in question.options if other != question.answer]
                assert question.answer in question.options
            elif isinstance(question, Calculation):
                needed += [f"why.{mistake}" for mistake in question.mistakes]
                assert question.judge(f"{float(question.answer):.9g}") == RIGHT
            else:
                assert question.judge() != RIGHT, f"{name} is solved before it is begun"
            assert {f"{name}.{part}" for part in needed} <= written
            assert all(prose(section, **question.values) for section in written)
        if isinstance(questions[0], Calculation):
            assert len({float(q.answer) for q in questions}) > 1, f"{name} has no fresh numbers"
    assert kinds == {Prediction, Calculation, Task}


@pytest.mark.parametrize("slug", SLUGS[1:])
def test_exercises_are_mixed_and_fully_written(slug):
    page = AppTest.from_function(check_exercises, args=(slug,), default_timeout=120).run()
    assert [(problem.value, problem.stack_trace) for problem in page.exception] == []
