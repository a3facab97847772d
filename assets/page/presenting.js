// Presenting shows one step at a time, as large as fits.
import { sendIfNeeded } from "../kit/line.js";
import { openLesson } from "../kit/store.js";
import { setAddress } from "./address.js";
import { nameOf, steps } from "./steps.js";

const LARGEST_ZOOM = 1.35;
const SMALLEST_ZOOM = 0.5;
const MARGIN = 64;

const root = document.documentElement;
let wanted = "";
let queued = 0;

const current = () => steps().find((step) => nameOf(step) === wanted) ?? steps()[0];
export const presenting = () => root.classList.contains("presenting");

const resizing = new ResizeObserver(() => queueLayout());
// Steps stream in after the frame, and Streamlit may replace any of them.
const arriving = new MutationObserver(
  () => current()?.dataset.slide === undefined && queueLayout(),
);

function queueLayout() {
  queued ||= requestAnimationFrame(layOut);
}

function layOut() {
  queued = 0;
  const slide = presenting() ? current() : undefined;
  for (const step of steps()) {
    if (step === slide || step.dataset.slide === undefined) continue;
    delete step.dataset.slide;
    step.style.zoom = "";
    resizing.unobserve(step);
  }
  setAddress({ slide: slide ? wanted || nameOf(slide) : "" });
  root.style.setProperty(
    "--slide-number",
    slide ? `"${steps().indexOf(slide) + 1} / ${steps().length}"` : "",
  );
  if (!slide) return;
  if (slide.dataset.slide === undefined) resizing.observe(slide);
  slide.dataset.slide = "";
  // Zooming reflows the text, so the fit is found by trying.
  const room = innerHeight - MARGIN;
  let zoom = Math.min(LARGEST_ZOOM * Math.max(1, innerHeight / 720), Math.max(1, innerWidth / 940));
  for (; ; zoom -= 0.04) {
    slide.style.zoom = String(zoom);
    if (slide.getBoundingClientRect().height <= room || zoom <= SMALLEST_ZOOM) break;
  }
  sendIfNeeded();
}

/** @param {boolean} on */
export function present(on) {
  if (on === presenting()) return;
  root.classList.toggle("presenting", on);
  if (on) arriving.observe(document.body, { childList: true, subtree: true });
  else arriving.disconnect();
  layOut();
  if (!on) current()?.scrollIntoView({ block: "start" });
  if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
}

export function presentStepInView() {
  const inView = steps().find((step) => step.getBoundingClientRect().bottom > innerHeight / 3);
  wanted = inView ? nameOf(inView) : "";
  present(true);
}

/** Starts a lesson at the step that a link names. @param {string} name */
export function goToStep(name) {
  const lesson = openLesson();
  wanted = /^\w+$/.test(name) ? name : "";
  queueLayout();
  // The steps above it grow as their figures arrive, so it is kept in view for a moment.
  for (const delay of wanted ? [300, 800, 1600] : []) {
    setTimeout(
      () =>
        lesson === openLesson() && !presenting() && current()?.scrollIntoView({ block: "start" }),
      delay,
    );
  }
}

/** A slide's stages and its answer come before the next slide, and the next lesson after the last. @param {1 | -1} direction */
export function advance(direction) {
  const slide = current();
  const reveal = slide?.querySelector('[class*="st-key-reveal-"] button:enabled');
  const next = steps()[steps().indexOf(slide) + direction];
  const onward = next ? null : document.querySelector(".st-key-onward a");
  const stage = slide?.querySelector(`[data-advance="${direction}"]:not([aria-disabled=true])`);
  const press = stage ?? (direction > 0 && (reveal ?? onward));
  if (press instanceof HTMLElement) return press.click();
  if (next) wanted = nameOf(next);
  layOut();
}

/** @type {Record<string, 1 | -1>} */
const KEYS = { ArrowRight: 1, ArrowDown: 1, PageDown: 1, ArrowLeft: -1, ArrowUp: -1, PageUp: -1 };

/** @param {KeyboardEvent} event */
function onKey(event) {
  if (!presenting() || event.altKey || event.ctrlKey || event.metaKey) return;
  const target = /** @type {Element} */ (event.target);
  if (event.key === "Escape" && !target.matches("[aria-expanded=true]")) return present(false);
  // A clicker sends Page keys, which always turn the slide. Arrows stay with a control in use.
  const inUse =
    target.matches("input, textarea, .handle, .turnable, .working-board, [role=option]") ||
    (target.matches("select") && /Up|Down/.test(event.key));
  if (!(event.key in KEYS) || (inUse && event.key.startsWith("Arrow"))) return;
  event.preventDefault();
  event.stopPropagation();
  advance(KEYS[event.key]);
}

addEventListener("keydown", onKey, { capture: true });
addEventListener("resize", () => presenting() && queueLayout());
