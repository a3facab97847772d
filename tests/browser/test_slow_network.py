"""Clicks that cross Python's answers on the way, as they do on a crowded Wi-Fi."""

import pytest
from playwright.sync_api import expect

LATE_ANSWERS = """{
  const late = (listener) => (event) => setTimeout(listener, 150, event);
  window.WebSocket = class extends WebSocket {
    addEventListener(kind, listener, options) {
      super.addEventListener(kind, kind === "message" ? late(listener) : listener, options);
    }
  };
}"""


@pytest.fixture
def distant(learner):
    learner.page.add_init_script(LATE_ANSWERS)
    return learner


def test_a_click_is_not_lost_among_the_layers_still_arriving(distant):
    page = distant.open("compression").page
    for name in ("Brightness +", "Grey"):
        distant.step("drag").get_by_text(name).click()
        page.wait_for_timeout(400)
    distant.settle()
    assert "-grey-" in page.locator("canvas.sum").first.get_attribute("data-picture")
    assert "mode=grey" in page.url


def test_a_second_control_for_the_same_setting_never_undoes_a_click(distant):
    page = distant.open("compression").page
    page.set_viewport_size({"width": 1280, "height": 1600})
    boxes = [distant.step(name).get_by_role("spinbutton") for name in ("colour", "real_bytes")]
    distant.reach("real_bytes")
    for pause in range(100, 700, 50):
        distant.step("colour").get_by_test_id("stNumberInputStepUp").click()
        page.wait_for_timeout(pause)
    distant.settle()
    for box in boxes:
        expect(box).to_have_value("24")
    assert "rank=24" in page.url


def test_a_quick_second_click_keeps_the_preset_just_chosen(distant):
    step = distant.open("compression").reach("take_away")
    step.get_by_text("100", exact=True).click()
    step.get_by_text("Grey").click()
    distant.settle()
    assert {"rank=100", "mode=grey"} <= set(distant.page.url.split("&"))
    expect(step.get_by_role("spinbutton")).to_have_value("100")


def test_a_preset_that_is_still_lit_never_undoes_what_was_typed(distant):
    step = distant.open("compression", "rank=20").reach("take_away")
    step.get_by_role("spinbutton").fill("7")
    step.get_by_role("spinbutton").press("Enter")
    with distant.page.expect_download() as download:
        step.get_by_role("button", name="Picture (PNG)").click()
    assert download.value.suggested_filename.endswith("rank7.png")


def test_a_value_that_a_preset_replaced_can_be_typed_again(distant):
    step = distant.open("compression", "rank=30").reach("take_away")
    step.get_by_text("100", exact=True).click()
    expect(step.get_by_role("spinbutton")).to_have_value("100")
    distant.settle()
    step.get_by_role("spinbutton").fill("30")
    step.get_by_role("spinbutton").press("Enter")
    assert "rank=30" in distant.settle().page.url


@pytest.mark.parametrize("script", ["NumberInput", "TextInput"])
def test_a_control_whose_script_comes_late_starts_from_the_setting(learner, script):
    """Streamlit fetches each kind of control when it is first needed."""
    page, held = learner.page, []
    page.route(f"**/{script}.*.js", lambda route: held.append(route))
    step = learner.open("compression", "rank=30").reach("take_away")
    step.get_by_text("Grey").click()
    learner.settle()
    assert held
    page.unroute_all()
    expect(step.get_by_role("spinbutton")).to_have_value("30")
    step.get_by_text("Brightness +").click()
    assert {"rank=30", "mode=brightness"} <= set(learner.settle().page.url.split("&"))


def test_a_menu_stepped_through_by_keyboard_is_not_pulled_back(distant):
    menu = distant.open("missing_entries").step("erase").get_by_role("combobox", name="Picture")
    menu.select_option(index=0)
    distant.settle()
    for _ in range(6):
        menu.press("ArrowDown")
        distant.page.wait_for_timeout(120)
    sixth = menu.get_by_role("option").nth(6).get_attribute("value")
    assert f"picture={sixth}" in distant.settle().page.url.split("&")
    expect(menu).to_have_value(sixth)


def test_a_click_may_still_carry_the_value_of_a_menu_that_has_gone(distant):
    step = distant.open("random_sketch", "source=picture").step("luck")
    for pause, name in ((60, "cat"), (160, "brick"), (260, "grass")):
        step.get_by_role("combobox").select_option(name)
        distant.settle()
        for choice in ("Flat", "Gapped"):
            step.get_by_role("radio", name=choice).dispatch_event("click")
            distant.page.wait_for_timeout(pause)
        assert distant.settle().blemishes() == []
        assert {"source=gapped", f"picture={name}"} <= set(distant.page.url.split("&"))
        step.get_by_role("radio", name="A picture").click()
