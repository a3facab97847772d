import numpy as np
from playwright.sync_api import expect

from core.algorithms.golub_reinsch import diagonalise
from core.algorithms.recording import record
from lessons.algorithms.settings import MATRIX

A = np.array(MATRIX.default, dtype=float)
IN_FLIGHT = """.algorithms-tiles > g:nth-child(3) > g:not([transform$="scale(1)"])"""


def drawn_entries(step):
    """The numbers on the tiles that are not zero, in ascending order."""
    texts = step.locator(".algorithms-tiles g[transform] text").all_text_contents()
    return sorted(float(text.replace("−", "-")) for text in texts if text != "0")


def test_the_matrix_follows_the_slider_to_lapacks_values(learner):
    step = learner.open("algorithms").step("zeros")
    slider = step.locator("input[type=range]")
    with learner.sliding(slider, 0.25):
        learner.settle()
        expect(step.locator(IN_FLIGHT)).to_have_count(0)
        B = record(A, diagonalise).states[int(slider.input_value())]
        np.testing.assert_allclose(drawn_entries(step), np.sort(B[B != 0]), atol=0.05)
        assert "move=" not in learner.page.url
    with learner.sliding(slider, 1):
        expect(step.locator(".figure-caption")).to_contain_text("Diagonal at last")
        expect(step.locator(IN_FLIGHT)).to_have_count(0)
        found = np.sort(np.abs(drawn_entries(step)))[::-1]
        np.testing.assert_allclose(found, np.linalg.svdvals(A), atol=0.05)


def test_the_arrows_step_the_bulge_and_stop_the_play(new_learner):
    learner = new_learner(reduced_motion="reduce")
    step = learner.open("algorithms").step("chase")
    step.get_by_role("button", name="Next move").click()
    expect(step.locator(".figure-caption")).to_contain_text("Turning rows 1 and 2")
    expect(step.locator(".algorithms-tiles rect[fill*=accent]")).to_have_count(1)
    step.get_by_role("button", name="Play").click()
    expect(step.locator("input[type=range]")).not_to_have_value("2")
    step.get_by_role("button", name="Previous move").click()
    expect(step.get_by_role("button", name="Play")).to_be_visible()
