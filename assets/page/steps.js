// Python redraws a step only while it can be seen, so the browser says which those are.
import { addSender, sendIfNeeded } from "../kit/line.js";
import { openLesson } from "../kit/store.js";

const NEAR_PIXELS = 300;
/** How long the later steps wait for a first figure, which some pages do not have. */
const HEAD_START_MILLISECONDS = 600;

/** @type {string[]} */
let behind = [];
let incomplete = false;
let ready = false;
let everything = false;

export const steps = () =>
  [...document.querySelectorAll(`[class*="st-key-step-"][class*="-${openLesson()}-"]`)].map(
    (step) => /** @type {HTMLElement} */ (step),
  );
export const nameOf = (/** @type {Element} */ step) =>
  step.className.match(/st-key-step-\w+-\w+-(\w+)/)?.[1] ?? "";

/** @param {HTMLElement} step */
function isNear(step) {
  const { top, bottom } = step.getBoundingClientRect();
  return bottom > top && bottom > -NEAR_PIXELS && top < innerHeight + NEAR_PIXELS;
}

const watched = () => steps().flatMap((step) => (everything || isNear(step) ? nameOf(step) : []));

addSender({
  lacks: () =>
    (incomplete && ready) || (behind.length > 0 && watched().some((name) => behind.includes(name))),
  fields: () => ({ watched: watched(), ready }),
});

/** @param {{ behind: string[], incomplete: boolean }} state @param {boolean} arriving */
export function followSteps(state, arriving) {
  if (arriving) awaitFirstFigure();
  ({ behind, incomplete } = state);
  for (const step of steps()) {
    step.toggleAttribute("data-behind", behind.includes(nameOf(step)));
    resizing.observe(step);
  }
  document.querySelector(".stApp")?.toggleAttribute("data-incomplete", incomplete);
}

function awaitFirstFigure() {
  const start = performance.now();
  ready = false;
  resizing.disconnect();
  requestAnimationFrame(function look() {
    const drawn = steps()[0]?.querySelector(".live-figure[data-drawn]");
    ready = Boolean(drawn) || performance.now() - start > HEAD_START_MILLISECONDS;
    if (ready) sendIfNeeded();
    else requestAnimationFrame(look);
  });
}

/** For a handout. @param {boolean} on */
export function watchEverything(on) {
  everything = on;
  sendIfNeeded();
}

// A step comes into view by scrolling, or when one above it shrinks.
const lookAgain = () => behind.length && sendIfNeeded();
const resizing = new ResizeObserver(lookAgain);
addEventListener("scroll", lookAgain, { capture: true });
addEventListener("resize", lookAgain);
