"""Setting the roles of an uploaded table's rows, codes and columns."""

import numpy as np
from playwright.sync_api import expect

from core.models.generated_ratings import generated_ratings
from tests.browser.test_own_matrix import upload

STARS = generated_ratings().values[:40, :8]
RATED = np.argwhere(np.isfinite(STARS)).tolist()
USER_COUNT = len({user for user, _ in RATED})


def format_ratings(header):
    rows = (f"u{u},f{i},{STARS[u, i]:g},{(u + i) % 5 + 1}" for u, i in RATED)
    return "\n".join([header, *rows]).encode()


def format_sensors(code):
    rows = (f"s{i},{code if i == 4 else 15 + i % 7},{40 + i * i % 11}" for i in range(14))
    return "\n".join(["site,t,rh", *rows]).encode()


def wait_for_animations(page):
    page.wait_for_function("document.getAnimations().every((each) => each.playState !== 'running')")


def choose_option(learner, step, control, option):
    # Scrolling or redrawing closes an open list of options, so both must finish first.
    menu = step.get_by_role("combobox", name=control)
    menu.scroll_into_view_if_needed()
    learner.settle()
    menu.click()
    learner.page.get_by_role("option", name=option, exact=True).click()
    learner.settle()


def test_a_missing_code_and_an_excluded_row_apply_to_one_file(learner):
    step = learner.open("own_matrix").step("layers")
    upload(learner, step, "first.csv", format_sensors(-200))
    expect(step.get_by_role("alert")).to_contain_text("Line 6 has -200")
    choose_option(learner, step, "Missing-value codes", "-200")
    expect(step).to_contain_text("14 rows × 2 columns of numbers, with 1 missing")
    expect(step).to_contain_text("Codes read as missing: -200 (t)")

    # The corrections collapse, with an animation, once the file has been read.
    expect(step.get_by_role("combobox", name="Rows to leave out")).to_be_hidden()
    step.get_by_text("Check or correct the reading").click()
    wait_for_animations(learner.page)
    choose_option(learner, step, "Rows to leave out", "Line 3 · s1")
    expect(step).to_contain_text("13 rows × 2 columns of numbers, with 1 missing")

    upload(learner, step, "second.csv", format_sensors(20))
    expect(step).to_contain_text("14 rows × 2 columns of numbers, with 0 missing")
    assert learner.blemishes() == []


def test_rating_columns_are_chosen_for_one_file(learner):
    learner.open("missing_entries")
    step = learner.reach("contest")
    upload(learner, step, "first.csv", format_ratings("user,item,food,service"))
    expect(step.get_by_role("alert")).to_contain_text("Either “food” or “service”")
    step.get_by_role("combobox", name="Rating", exact=True).select_option(label="service")
    expect(step).to_contain_text("user “user”, item “item”, rating “service”")
    learner.settle()
    step.get_by_role("combobox", name="Unrated code").select_option(label="1")
    expect(step).to_contain_text("Read as not rated: 1.")
    learner.settle()

    star = learner.reach("newcomer").get_by_role("button", name="Rate it 5").first
    star.click()
    expect(star).to_have_attribute("aria-pressed", "true")
    learner.settle()

    upload(learner, learner.reach("contest"), "second.csv", format_ratings("who,film,stars,day"))
    expect(step).to_contain_text(f"{len(RATED)} ratings by {USER_COUNT} users of 8 items")
    rating_menu = step.get_by_role("combobox", name="Rating", exact=True)
    expect(rating_menu.locator("option:checked")).to_have_text("stars (auto)")
    expect(learner.reach("newcomer").locator("[aria-pressed=true]")).to_have_count(0)
    assert learner.blemishes() == []
