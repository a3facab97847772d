"""The quiz's answers, worked again by the formula that each solution gives."""

import numpy as np
import pytest

from lessons.review import exercises
from lessons.shared.questions import RIGHT

BY_HAND = {
    exercises.symmetric_stretch: lambda v: np.abs(v["A"][0]).sum(),
    exercises.best_error: lambda v: np.hypot(v["third"], v["fourth"]),
    exercises.total_error: lambda v: v["outside"] + v["dropped"] ** 2,
    exercises.first_variance: lambda v: v["sigma"] ** 2 / (v["m"] - 1),
    exercises.ridge_gain: lambda v: v["sigma"] / (v["sigma"] ** 2 + v["penalty"]),
    exercises.predicted_rating: lambda v: v["mean"] + v["user"] + v["item"] + v["p"] @ v["q"],
}


@pytest.mark.parametrize("exercise", BY_HAND, ids=lambda exercise: exercise.__name__)
def test_the_formula_is_right_and_no_typical_mistake_is(exercise):
    for seed in range(60):
        question = exercise.pose(np.random.default_rng(seed))
        assert question.judge(f"{BY_HAND[exercise](question.values):.3g}") == RIGHT
        assert all(question.judge(f"{x:.6g}") != RIGHT for x in question.mistakes.values())
