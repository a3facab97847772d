"""Links and saved progress of version 0.1.0 keep their meaning.

``link_values.json`` has each link parameter's default, then its options or its two bounds.
"""

import json
from pathlib import Path

import pytest

from lessons.shared.exercises import Exercise
from lessons.shared.lesson import load

DIRECTORY = Path(__file__).parent
IDENTIFIERS = json.loads((DIRECTORY / "identifiers.json").read_bytes())
LINK_VALUES = json.loads((DIRECTORY / "link_values.json").read_bytes())


@pytest.mark.parametrize("slug", IDENTIFIERS)
def test_steps_and_exercises_keep_their_identifiers(slug):
    steps = load(slug).steps
    assert set(IDENTIFIERS[slug]["steps"]) <= {step.__name__ for step in steps}
    exercises = {step.__name__ for step in steps if isinstance(step, Exercise)}
    assert set(IDENTIFIERS[slug]["exercises"]) <= exercises


@pytest.mark.parametrize("slug", IDENTIFIERS)
def test_link_parameters_keep_their_defaults_and_values(slug):
    settings = {setting.name: setting for setting in load(slug).settings if setting.linked}
    for name in IDENTIFIERS[slug]["link_parameters"]:
        setting, texts = settings[name], LINK_VALUES[slug][name]
        assert setting.format(setting.default) == texts[0], name
        assert [setting.format(setting.parse(text)) for text in texts] == texts, name
