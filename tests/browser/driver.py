"""Using a page as a learner does."""

import contextlib

from playwright.sync_api import expect

from benchmarks.running import free_port, launch, serving  # noqa: F401

PATIENCE = 60_000
expect.set_options(timeout=PATIENCE)

# Streamlit looks idle from a click until the server's first word, however long that takes.
NOTE_REQUESTS = """window.WebSocket = class extends WebSocket {
  constructor(...options) {
    super(...options);
    for (const kind of ["message", "close"])
      this.addEventListener(kind, () => (window.unanswered = false));
  }
  send(request) {
    window.unanswered = true;
    super.send(request);
  }
}"""

SETTLED = """() => {
  const waiting = [...document.querySelectorAll(
    ".live-figure:not([data-drawn]), .live-figure[aria-busy]")];
  const idle = document.querySelector(".stApp").dataset.testScriptState === "notRunning"
    && !window.unanswered
    && !document.querySelector("[data-waiting], [data-incomplete]")
    && !waiting.some((figure) => figure.offsetParent);
  window.idleSince = idle ? window.idleSince || performance.now() : 0;
  if (!idle || performance.now() - window.idleSince < 350) return false;
  window.idleSince = 0;
  return true;
}"""

BLEMISHES = r"""() => {
  const all = (selector) => [...document.querySelectorAll(selector)];
  const main = document.querySelector("[data-testid=stMain]");
  const prose = main.cloneNode(true);
  prose.querySelectorAll(".katex, pre, code, style").forEach((node) => node.remove());
  const broken = (figure) => /NaN|undefined|Infinity/.test(figure.innerHTML);
  return [
    ...all("[data-testid=stException], .katex-error").map((node) => node.textContent),
    ...all("[data-retained]").map((node) => `a hidden leftover: ${node.textContent}`),
    ...all(".live-figure").filter(broken).map((figure) => `NaN in ${figure.dataset.figure}`),
    ...(prose.textContent.match(/.{0,30}(\{\{\w+\}\}|\\[a-z]+\{|\*\*|\bnan\b).{0,30}/g) ?? []),
    ...(main.scrollWidth > main.clientWidth + 1 ? ["the page scrolls sideways"] : []),
  ];
}"""


class Learner:
    """One visitor in a browser of their own. ``faults`` collects whatever should never happen."""

    def __init__(self, browser, address, **options):
        self.address = address
        self.context = browser.new_context(
            **{"viewport": {"width": 1280, "height": 720}, **options}
        )
        self.context.set_default_timeout(PATIENCE)
        self.context.add_init_script(NOTE_REQUESTS)
        self.page = self.context.new_page()
        self.faults = []
        self.page.on("pageerror", lambda error: self.faults.append(error.stack))
        self.page.on("console", self._note_console)
        self.page.on("request", self._note_request)

    def _note_console(self, message):
        # Streamlit first looks for its server under the page's own path, and is told 404.
        if message.type == "error" and "/_stcore/" not in message.location["url"]:
            self.faults.append(f"{message.text} {message.location['url']}")

    def _note_request(self, request):
        if not request.url.startswith((self.address, "blob:", "data:")):
            self.faults.append(f"outside request: {request.url}")

    def open(self, slug, query=""):
        self.page.goto(f"{self.address}/{'' if slug == 'start' else slug}?{query}")
        self.page.wait_for_selector(".toolbar", state="attached")
        return self.settle()

    def settle(self):
        """Waits until Python has answered and every visible figure is drawn."""
        self.page.wait_for_function(SETTLED)
        return self

    def step(self, name):
        return self.page.locator(
            f'[class*="st-key-step-"][class*="-{name} "], [class*="st-key-step-"][class$="-{name}"]'
        )

    def reach(self, name):
        """The step, scrolled to, since it is only kept up to date while it can be seen."""
        self.step(name).scroll_into_view_if_needed()
        return self.settle().step(name)

    def next_frame(self):
        self.page.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))")

    @contextlib.contextmanager
    def dragging(self, target, right=0, down=0):
        """Holds the mouse down, away from the centre of ``target``, for the length of the block."""
        target.scroll_into_view_if_needed()
        box = target.bounding_box()
        x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        self.page.mouse.move(x, y)
        self.page.mouse.down()
        self.page.mouse.move(x + right, y + down, steps=4)
        self.next_frame()
        yield
        self.page.mouse.up()
        self.settle()

    def sliding(self, slider, share):
        """``dragging``, to this share of a slider's length."""
        slider.scroll_into_view_if_needed()
        return self.dragging(slider, right=(share - 0.5) * slider.bounding_box()["width"])

    def blemishes(self):
        """What a learner must never see."""
        return self.faults + self.page.evaluate(BLEMISHES)
