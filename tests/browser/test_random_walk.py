"""A careless visitor. Set SVD_LAB_WALK to a number of moves for a longer walk on each page."""

import contextlib
import os
import random

import pytest
from playwright.sync_api import Error

from lessons.course import SLUGS

MOVES = int(os.environ.get("SVD_LAB_WALK", "8"))
TYPED = ["", "0", "-1", "1e9", "abc", "1 2; 3", "0 0; 0 0", "1 2; 2 4", "1 2 3; 4 5 6", "![x](y) $"]
CONTROLS = (
    "[data-testid=stButtonGroup] button, [data-testid=stButton] button, [data-testid=stCheckbox] "
    "label, [data-testid=stNumberInput] button, select, summary, "
    "input[type=text], input[type=number], input[type=range], textarea, .handle, .turnable, "
    ".figure-body button"
)


def use(learner, control, rng):
    control.scroll_into_view_if_needed(timeout=3000)
    if control.evaluate("(c) => c.matches('[type=range], .handle, .turnable')"):
        with learner.dragging(control, rng.uniform(-250, 250), rng.uniform(-100, 100)):
            return
    if options := control.locator("option").count():
        control.select_option(index=rng.randrange(options), timeout=3000)
        return
    control.click(timeout=3000)
    if control.evaluate("(c) => c.matches('input, textarea')", timeout=3000):
        learner.page.keyboard.press("ControlOrMeta+a")
        learner.page.keyboard.type(rng.choice(TYPED))
        learner.page.keyboard.press("Tab")


def wander(learner, rng):
    page, chance = learner.page, rng.random()
    if chance < 0.03:
        page.reload()
        page.wait_for_selector(".toolbar")
    elif chance < 0.06:
        page.locator("[data-tool=language]").click()
    elif chance < 0.09:
        rng.choice(page.locator("[data-testid=stSidebarNavLink]:not([aria-current])").all()).click()
        page.wait_for_timeout(rng.uniform(200, 800))
        page.go_back()
    else:
        controls = page.locator('[class*="st-key-step-"]').locator(CONTROLS).locator("visible=true")
        # A control may be disabled, or be replaced while it is in use.
        with contextlib.suppress(Error):
            use(learner, controls.nth(rng.randrange(controls.count())), rng)


@pytest.mark.parametrize("slug", SLUGS)
def test_nothing_breaks(learner, slug):
    rng = random.Random(f"{slug}{MOVES}")
    learner.open(slug)
    for move in range(MOVES):
        wander(learner, rng)
        assert learner.settle().blemishes() == [], f"move {move}: {learner.page.url}"


def test_two_tabs_keep_their_own_settings(learner):
    learner.open("geometry").step("circle").get_by_text("Shear").click()
    first = learner.settle().page
    learner.page = learner.context.new_page()
    learner.open("geometry").step("circle").get_by_text("Rank one").click()
    learner.settle()
    boxes = [page.get_by_role("textbox").first for page in (first, learner.page)]
    assert [box.input_value() for box in boxes] == ["1 1; 0 1", "1 2; 0.5 1"]
