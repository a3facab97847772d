from playwright.sync_api import expect

from core.pitfalls.digits import SMALL_NUMBERS, squaring


def test_wrong_digits_spread_during_the_drag(learner):
    step = learner.open("pitfalls").step("squaring")
    slider = step.locator("input[type=range]")
    for share in (0.2, 1):
        with learner.sliding(slider, share):
            result = squaring(SMALL_NUMBERS[int(slider.input_value())], "float64").values()
            assert step.locator("dd span").all_text_contents() == [x.right for x in result]
            assert step.locator("dd s").all_text_contents() == [x.wrong for x in result]
    expect(step.locator(".figure-caption")).to_contain_text("not one digit is right")


def test_a_tolerance_above_the_measuring_error_solves_the_task(learner):
    step = learner.open("pitfalls").step("measured_rank")
    for share, reply in ((0.3, "third value is still kept"), (0.87, "Right.")):
        with learner.sliding(step.locator("input[type=range]"), share):
            pass
        step.get_by_role("button", name="Check").click()
        expect(step).to_contain_text(reply)
