import pytest
from playwright.sync_api import sync_playwright

from tests.browser.driver import Learner, launch, serving


@pytest.fixture(scope="session")
def address():
    with serving() as address:
        yield address


@pytest.fixture(scope="module")
def chromium():
    """Playwright's event loop occupies the thread, so it must not outlast the browser tests."""
    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture
def new_learner(chromium, address):
    """Makes visitors, and fails the test if any of them met an error in the browser."""
    learners = []

    def make(**options):
        learners.append(Learner(chromium, address, **options))
        return learners[-1]

    yield make
    faults = [fault for learner in learners for fault in learner.faults]
    for learner in learners:
        learner.context.close()
    assert faults == []


@pytest.fixture
def learner(new_learner):
    return new_learner()
