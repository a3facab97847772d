"""Every exercise accepts the answer as its solution prints it."""

import importlib
import re

import numpy as np
import pytest
from streamlit.testing.v1 import AppTest

from core.words import LANGUAGES
from lessons.course import SLUGS
from lessons.shared.exercises import Exercise
from lessons.shared.lesson import load
from lessons.shared.questions import RIGHT, Calculation, Task
from lessons.shared.text import markdown, sections

SEED_COUNT = 200
TASK_SEED_COUNT = 20
NUMBER = re.compile(r"-?\d+(?:,\d{3})*(?:\.\d+)?(?:e-?\d+)?")

# For each task, the text to enter in each setting. A placeholder must occur in the solution;
# any other text is what the solution says in words.
TASK_SOLUTIONS = {
    "algorithms.enough_steps": {"TASK_STEPS": "{{needed}}"},
    "best_approximation.beat_it": {"ENTRY_PAIR": "2 1; 2/3 1/3"},
    "by_hand.another_svd": {"task_v1": "true", "task_u2": "true"},
    "choosing_rank.read_the_rank": {"GUESS": "{{k}}"},
    "compression.keep_99": {"TASK_RANK": "{{k}}"},
    "error_split.reach_the_floor": {"TASK_GUESS": "2 -2 1; 1.8 2 -1"},
    "five_by_five.find_the_jump": {"TASK_LEAN": "{{jump}}"},
    "geometry.flatten_it": {"TASK_MATRIX": "2 1; 1 0.5"},
    "least_squares.best_cut": {"PRACTICE_RANK": "{{best}}"},
    "missing_entries.best_rank": {"PRACTICE_RANK": "{{best}}"},
    "own_matrix.error_budget": {"PRACTICE_RANK": "{{needed}}"},
    "pca.enough_components": {"PRACTICE_RANK": "{{needed}}"},
    "pca.no_direction": {"PRACTICE_POINTS": "ring"},
    "pitfalls.measured_rank": {"TASK_TOLERANCE": "-2.5"},
    "random_sketch.enough_samples": {"TASK_OVERSAMPLE": "{{p}}"},
    "review.bound_the_stretch": {"STRETCH_RANK": "{{needed}}"},
    "review.keep_energy": {"ENERGY_RANK": "{{needed}}"},
    "robust_pca.clean_background": {"PRACTICE_PENALTY": "0.5"},
    "topics.reach_m1": {"PRACTICE_WORDS": "graph", "PRACTICE_RANK": "2"},
}


def find_printed_numbers(text):
    """Return each number in Markdown or LaTeX ``text``, as a learner would type it."""
    text = re.sub(r"\\textcolor\{#\w+\}", "", text)
    text = re.sub(r"\\times10\^\{(-?\d+)\}", r"e\1", text)
    return NUMBER.findall(text.replace("{,}", ",").replace("\\", "").replace("−", "-"))


def make_ring(point_count):
    angles = np.linspace(0, 2 * np.pi, point_count, endpoint=False)
    return "; ".join(f"{5 + 2 * np.cos(angle):.1f} {4 + 2 * np.sin(angle):.1f}" for angle in angles)


def check_calculation(question, solution):
    printed = find_printed_numbers(markdown(solution, **question.values))
    answer = min(printed, key=lambda text: abs(float(text.replace(",", "")) - question.answer))
    assert question.judge(answer) == RIGHT, (answer, question)


def check_task(slug, name, question, solution):
    settings = vars(importlib.import_module(f"lessons.{slug}.settings"))
    settings = settings | {setting.name: setting for setting in load(slug).settings}
    for key, text in TASK_SOLUTIONS[f"{slug}.{name}"].items():
        setting = settings[key]
        if text.startswith("{{"):
            assert text in solution
            (text,) = find_printed_numbers(markdown(text, **question.values))
        elif text == "ring":
            text = make_ring(len(setting.default))
        setting.set(setting.parse(text))
    assert question.judge() == RIGHT, (name, question.values)


def check_lesson(slug):
    for exercise in (step for step in load(slug).steps if isinstance(step, Exercise)):
        name = exercise.__name__
        solutions = [sections(slug, language)[f"{name}.solution"] for language in LANGUAGES]
        is_task = isinstance(exercise.pose(np.random.default_rng(0)), Task)
        for seed in range(TASK_SEED_COUNT if is_task else SEED_COUNT):
            question = exercise.pose(np.random.default_rng(seed))
            for solution in solutions:
                if is_task:
                    check_task(slug, name, question, solution)
                elif isinstance(question, Calculation):
                    check_calculation(question, solution)
                else:
                    assert question.judge(question.answer) == RIGHT


def run_checks(slug):
    from lessons.shared.frame import show_lesson
    from tests.lessons.test_exercise_answers import check_lesson

    show_lesson(slug)
    check_lesson(slug)


@pytest.mark.parametrize("slug", SLUGS[1:])
def test_printed_answer_is_accepted(slug):
    page = AppTest.from_function(run_checks, args=(slug,), default_timeout=120).run()
    assert [(problem.value, problem.stack_trace) for problem in page.exception] == []
