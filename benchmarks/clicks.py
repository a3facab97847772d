"""Clicking every control of a page, and every option of each."""

from collections.abc import Iterator
from typing import NamedTuple

from playwright.sync_api import Locator, Page


class Click(NamedTuple):
    control: str
    first: float
    final: float


STEPS = '[class*="st-key-step-"]'
IDLE = """document.querySelector(
  '[data-test-script-state=notRunning]:not([data-waiting], [data-incomplete])')"""
BUTTONS = (
    "[data-testid=stCheckbox] input, [data-testid=stNumberInput] button:enabled, "
    "[data-testid=stButton] button:enabled"
)

# From the click until the step first shows a new figure or a progress bar, and until it is final.
CLICK = """(control, step) => new Promise((done) => {
  const app = document.querySelector(".stApp");
  const start = performance.now();
  let [shown, changed, busy] = [0, start, start];
  const watcher = new MutationObserver((changes) => {
    changed = performance.now();
    const drawn = changes.some((change) => change.attributeName);
    const bars = [...step.querySelectorAll("[role=progressbar]")];
    if (drawn || bars.some((bar) => bar.checkVisibility())) shown ||= changed;
  });
  watcher.observe(step, {
    subtree: true, childList: true, characterData: true, attributeFilter: ["data-drawn"],
  });
  if (control.matches("option")) {
    control.selected = true;
    control.parentElement.dispatchEvent(new Event("change"));
  } else control.click();
  (function look() {
    if (app.dataset.testScriptState !== "notRunning") busy = performance.now();
    if (performance.now() - Math.max(changed, busy) < 400) return setTimeout(look, 30);
    watcher.disconnect();
    done(changed > start ? [(shown || changed) - start, changed - start] : null);
  })();
})"""


def click_through(page: Page) -> Iterator[Click]:
    """The clicks that changed their step, from the top of the page down."""
    for step in page.locator(STEPS).all():
        yield from click_step(page, step)


def click_step(page: Page, step: Locator) -> Iterator[Click]:
    for control in _controls(page, step):
        title = control.evaluate("(c) => c.ariaLabel || c.label || c.innerText").split("\n")[0][:40]
        if elapsed := control.evaluate(CLICK, step.element_handle()):
            yield Click(f"{name_of(step)}: {title}", *elapsed)


def name_of(step: Locator) -> str:
    key = (step.get_attribute("class") or "").partition("st-key-step-")[2].split()[0]
    return key.rpartition("-")[2]


def rest(page: Page) -> None:
    for _ in range(2):
        page.wait_for_timeout(250)
        page.wait_for_function(IDLE)


def _controls(page: Page, step: Locator) -> Iterator[Locator]:
    """Each in view and ready. A choice ends where it began, so that later ones meet its default."""
    step.scroll_into_view_if_needed()
    rest(page)
    for group in _each(page, step.get_by_test_id("stButtonGroup")):
        buttons = group.locator("button")
        lit = [button.get_attribute("aria-checked") == "true" for button in buttons.all()]
        for index in sorted(range(len(lit)), key=lit.__getitem__):
            page.wait_for_function(IDLE)
            yield buttons.nth(index)
    for menu in _each(page, step.locator(".menu select:visible")):
        options = menu.locator("option:enabled").all()
        values, chosen = [option.get_attribute("value") for option in options], menu.input_value()
        for value in sorted(values, key=lambda value: value == chosen):
            page.wait_for_function(IDLE)
            yield menu.locator(f'option[value="{value}"]')
    yield from _each(page, step.locator(BUTTONS))


def _each(page: Page, controls: Locator) -> Iterator[Locator]:
    """A click may add or remove some of them."""
    index = 0
    while index < controls.count():
        controls.nth(index).evaluate("(control) => control.scrollIntoView({ block: 'center' })")
        rest(page)
        if index < controls.count():
            yield controls.nth(index)
        index += 1
