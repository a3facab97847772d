// Solved exercises, as "lesson/exercise", kept in this browser alone.
import { add } from "../kit/dom.js";

// One key for each, so that two tabs cannot overwrite each other's work.
const PREFIX = "svd-lab/solved/";
const ticks = add(document.head, "style");

export const solvedExercises = () =>
  Object.keys(localStorage)
    .filter((key) => key.startsWith(PREFIX))
    .map((key) => key.slice(PREFIX.length));

/** @param {string[]} solved */
export function recordProgress(solved) {
  for (const name of solved) localStorage.setItem(PREFIX + name, "1");
  const steps = solvedExercises().map(
    (name) => `.st-key-step-exercise-${CSS.escape(name.replace("/", "-"))}`,
  );
  const rule = steps.length ? `${steps.join()}{--solved:"✓"}` : "";
  if (ticks.textContent !== rule) ticks.textContent = rule;
}
