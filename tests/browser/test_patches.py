"""A page that has been patched click by click must read as Streamlit would draw it afresh."""

import pytest
from playwright.sync_api import expect

STEP = """(step) => ({
  text: step.innerText,
  height: Math.round(step.getBoundingClientRect().height),
  chosen: [...step.querySelectorAll("[aria-checked=true]")].map((button) => button.innerText),
  typed: [...step.querySelectorAll("input")].filter((i) => i.offsetParent).map((i) => i.value),
})"""

COUNT_RUNS = """() => {
  const app = document.querySelector(".stApp");
  window.announced = 0;
  new MutationObserver(() => (window.announced += 1)).observe(app, {
    attributeFilter: ["data-test-script-state"],
  });
}"""

LOSSY = """window.WebSocket = class extends WebSocket {
  constructor(...options) {
    super(...options);
    window.socket = this;
    this.addEventListener("message", (event) => {
      if (!window.losing) return;
      window.lost = true;
      event.stopImmediatePropagation();
    });
  }
}"""


def redraw(learner):
    """R is Streamlit's own key for running the whole page."""
    learner.page.evaluate(COUNT_RUNS)
    learner.page.evaluate("document.activeElement.blur()")
    learner.page.keyboard.press("r")
    learner.page.wait_for_function("window.announced")
    learner.settle()


@pytest.mark.parametrize(
    ("slug", "name", "clicks"),
    [
        ("pitfalls", "squaring", [-1, 0, -1, 1]),  # a remark comes and goes inside a row
        ("random_sketch", "bounds", [-1, -2, 1]),
        ("random_sketch", "one_bad_draw", [-1, -1, 0, -2, -1, -1]),
        ("random_sketch", "bound_the_mean", [0, -1, -1, -2]),
        ("own_matrix", "method", [1, 5, 0]),
    ],
)
def test_a_patched_step_matches_a_fresh_one(learner, slug, name, clicks):
    step = learner.open(slug).reach(name)
    buttons = step.locator("[data-testid=stButtonGroup], [data-testid=stButton]").locator("button")
    for index in clicks:
        usable = buttons.and_(step.locator(":enabled:visible"))
        usable.nth(index % usable.count()).click()
        learner.settle()
    patched = step.evaluate(STEP)
    redraw(learner)
    assert learner.reach(name).evaluate(STEP) == patched
    assert learner.blemishes() == []


def test_a_menu_that_goes_and_comes_back_does_not_repeat_its_last_choice(learner):
    page = learner.open("random_sketch", "source=picture&sweep_source=picture").page
    learner.step("luck").get_by_role("combobox").select_option("cat")
    learner.settle().reach("sweeps").get_by_role("combobox").select_option("brick")
    step = learner.settle().reach("luck")
    step.get_by_role("radio", name="Flat").click()
    expect(step.get_by_role("combobox")).to_have_count(0)
    learner.settle().step("luck").get_by_role("radio", name="A picture").click()
    assert "picture=brick" in learner.settle().page.url.split("&")
    expect(page.get_by_role("combobox").first).to_have_value("brick")


def test_a_clicker_leaves_an_exercise_that_is_older_than_the_last_slow_run(learner):
    page = learner.open("random_sketch").page
    learner.reach("race").get_by_role("button", name="Run the race").click()
    learner.settle().step("bound_the_mean").evaluate("(step) => step.scrollIntoView()")
    page.get_by_role("button", name="Present", exact=True).click()
    page.keyboard.press("PageDown")
    expect(learner.step("bound_the_mean")).to_contain_text("Solution.")
    learner.settle().page.keyboard.press("PageDown")
    expect(learner.step("count_passes")).to_be_visible()
    assert learner.blemishes() == []


def test_an_answer_lost_with_the_connection_arrives_after_it_is_back(learner):
    learner.page.add_init_script(LOSSY)
    step = learner.open("geometry").step("circle")
    learner.page.evaluate("window.losing = true")
    step.get_by_text("Shear").click()
    learner.page.wait_for_function("window.lost")
    learner.page.wait_for_timeout(500)
    expect(step.get_by_role("textbox")).to_have_value("2 1; 0 1")
    learner.page.evaluate("window.losing = false, window.socket.close()")
    expect(step.get_by_role("textbox")).to_have_value("1 1; 0 1")
    expect(step.locator(".matrix td").first).to_have_text("1")


# Sends the page's latest request again, as if it had crossed the answer to the next one.
CROSSING = """window.WebSocket = class extends WebSocket {
  send(request) {
    const old = window.crossing && this.latest;
    window.crossing = false;
    if (old) this.addEventListener("message", () => super.send(old), { once: true });
    this.latest = request.slice();
    super.send(request);
  }
}"""


def test_a_message_from_the_page_just_left_does_not_blank_the_next(learner):
    learner.context.add_init_script(CROSSING)
    page = learner.open("five_by_five").page
    page.get_by_test_id("stSidebarNavLink").filter(has_text="Least squares").click()
    learner.step("solving").get_by_role("slider").wait_for()
    learner.settle()
    page.evaluate("window.crossing = true; history.back()")
    page.wait_for_timeout(1500)
    assert learner.faults == []
    assert learner.settle().blemishes() == []
    assert page.locator('[class*="-five_by_five-"] .live-figure[data-drawn]').first.is_visible()
