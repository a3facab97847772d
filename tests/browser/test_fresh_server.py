"""What a new installation must do: serve every step quietly, and show earlier progress."""

import pytest
from playwright.sync_api import expect

from benchmarks.running import server
from core.words import LANGUAGES
from lessons.course import SLUGS
from lessons.shared.lesson import load
from tests.browser.driver import Learner
from tests.released.test_identifiers import IDENTIFIERS


@pytest.fixture(scope="module")
def logged_server(tmp_path_factory):
    log_path = tmp_path_factory.mktemp("server") / "log"
    with log_path.open("wb") as log, server(log=log) as running:
        yield running.address, log_path


@pytest.mark.parametrize("slug", SLUGS)
def test_every_step_opens_in_both_languages_and_logs_nothing(chromium, logged_server, slug):
    address, log_path = logged_server
    # In so tall a window every step is visible, so none is deferred.
    learner = Learner(chromium, address, viewport={"width": 1280, "height": 16_000})
    for language in LANGUAGES:
        learner.open(slug, f"lang={language}")
        for step in load(slug).steps:
            assert learner.step(step.__name__).inner_text().strip(), step.__name__
        assert learner.page.locator("[data-testid=stAlertContentError]").all_inner_texts() == []
        assert learner.blemishes() == []
    learner.context.close()
    assert log_path.read_text(encoding="utf-8") == ""


def test_progress_saved_by_the_released_version_shows_on_the_map(learner):
    exercises = {slug: entry["exercises"] for slug, entry in IDENTIFIERS.items()}
    keys = [f"svd-lab/solved/{slug}/{name}" for slug in exercises for name in exercises[slug]]
    page = learner.open("start").page
    page.evaluate("(keys) => keys.forEach((key) => localStorage.setItem(key, '1'))", keys)
    learner.open("start")
    for slug, names in exercises.items():
        if names:
            card = page.locator(f".cards a[href^='{slug}?']")
            expect(card).to_contain_text(f"{len(names)} of")
