import numpy as np
from playwright.sync_api import expect

from core.models.generated_ratings import generated_ratings


def test_a_stroke_shows_at_once_and_is_restored_on_release(learner):
    step = learner.open("missing_entries", "damage=none").step("erase")
    share, pad = step.locator(".readouts dd").first, step.locator(".missing-pad")
    with learner.dragging(pad, right=60):
        assert pad.locator("path").evaluate("path => path.getTotalLength()") > 20
        expect(share).to_have_text("0%")
    expect(share).not_to_have_text("0%")
    means, als, soft_impute = map(float, step.locator(".readouts dd").all_inner_texts()[1:])
    assert 0 < max(als, soft_impute) < means
    by_mouse = share.inner_text()
    pad.press("Shift+ArrowUp")
    expect(share).not_to_have_text(by_mouse)
    expect(pad).to_be_focused()
    step.get_by_role("button", name="Undo my scribbles").click()
    expect(share).to_have_text("0%")


def test_stars_move_the_predictions_and_a_list_of_ratings_is_read(learner):
    step = learner.open("missing_entries").step("newcomer")
    unrated = step.get_by_role("group", name="Romance 2").locator("b")
    before = float(unrated.inner_text())
    step.get_by_role("group", name="Romance 1").get_by_role("button").last.click()
    expect(unrated).not_to_have_text(f"{before:.1f}")
    assert float(unrated.inner_text()) > before

    stars = generated_ratings().values[:60]
    rows = [f"u{u};**film {i}**;{stars[u, i]:g}" for u, i in np.argwhere(np.isfinite(stars))]
    data = "\n".join(["User;Film;Rating", *rows]).encode()
    learner.step("contest").get_by_role("button", name="Your own").click()
    file = {"name": "mine.csv", "mimeType": "text/csv", "buffer": data}
    learner.page.locator("input[type=file]").set_input_files(file)
    expect(learner.step("contest")).to_contain_text(f"{len(rows)} ratings by 60 users")
    expect(learner.reach("newcomer").locator(".missing-items")).to_contain_text("**film")
    assert learner.settle().faults == []
