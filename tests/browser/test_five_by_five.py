import numpy as np
from playwright.sync_api import expect

from core import error_split, randomized_stages
from core.exact import five_by_five


def test_steps_forwards_and_back_and_shows_the_sum_behind_an_entry(learner):
    step = learner.open("five_by_five").step("walk")
    said = step.locator("figcaption")
    for _ in range(4):
        step.get_by_role("button", name="Next stage").click()
    expect(said).to_contain_text("B [16/√17, 0, 0, 0, 1/(2√17);")
    step.locator('[data-entry="0,4"]').hover()
    expect(said).to_contain_text("B₁₅ = 1/√17 ⋅ 1/2 = 1/(2√17)")
    step.locator(".working-board").press("ArrowDown")
    expect(said).to_contain_text("B₂₅ = 0")
    step.get_by_role("button", name="Next stage").press("ArrowLeft")
    expect(said).to_contain_text("Q [4/√17, 0, 0, 0;")
    step.get_by_role("button", name="missed").click()
    expect(said).to_contain_text("‖A − QB‖² = 20/17")
    for exact in ("= 20/17", "‖B − B₂‖² = 5", "= 105/17", "= 21/4"):
        expect(learner.step("errors").locator("figcaption")).to_contain_text(exact)


def test_follows_t_through_the_jump_before_the_mouse_is_released(learner):
    step = learner.open("five_by_five").step("lean")
    slider, A = step.get_by_role("slider"), five_by_five.A.astype(float)
    for share, jumped in ((0.4, False), (0.9, True)):
        heard = step.locator('[class*="st-key-shown-"]').text_content()
        with learner.sliding(slider, share):
            t = float(slider.get_attribute("aria-valuetext"))
            run = randomized_stages(A, 2, power_steps=0, omega=five_by_five.omega(t))
            cells = [float(cell) for cell in step.locator(".matrix td").all_inner_texts()]
            np.testing.assert_allclose(cells, run.result.reconstruct().ravel(), atol=0.0051)
            assert (cells[0] == 0) == jumped
            texts = step.locator(".panel").nth(1).locator(".mark-text").all_text_contents()
            split = error_split(A, run.Q, run.small.reconstruct())
            np.testing.assert_allclose(
                np.array(texts, float), list(vars(split).values()), atol=6e-4
            )
            assert step.locator('[class*="st-key-shown-"]').text_content() == heard
    expect(step.locator('[class*="st-key-shown-"]')).to_contain_text(r"\frac{69}{4}")
