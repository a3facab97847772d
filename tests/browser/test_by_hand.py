from playwright.sync_api import expect


def test_the_example_ends_in_radicals_and_a_typed_matrix_takes_its_place(learner):
    step = learner.open("by_hand").step("walk")
    said, box = step.locator("figcaption"), step.get_by_role("textbox")
    step.get_by_role("button", name="check").click()
    expect(said).to_contain_text("U [1/√6, 1/√2, 1/√3; 1/√6, −1/√2, 1/√3; 2/√6, 0, −1/√3]")
    expect(said).to_contain_text("Σ [√3, 0; 0, 1; 0, 0]")
    box.fill("[[3, 0], [4, 5]]")
    box.press("Enter")
    expect(said).to_contain_text("Σ [3√5, 0; 0, √5]")
    box.fill("3 x; 4 5")
    box.press("Enter")
    expect(step.get_by_role("alert")).to_contain_text("row 1, column 2")
    expect(said).to_contain_text("Σ [3√5, 0; 0, √5]")


def test_the_blocks_shrink_during_the_drag(learner):
    step = learner.open("by_hand", "m=2000&n=20&r=20&k=5").step("forms")
    expect(step.locator(".readouts")).to_contain_text("32.0 MB")
    with learner.sliding(step.get_by_role("slider"), 0.33):
        expect(step.locator(".readouts")).to_contain_text("0.323 MB")
