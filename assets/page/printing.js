import { watchEverything } from "./steps.js";

const PATIENCE_MILLISECONDS = 20_000;
const QUIET_MILLISECONDS = 300;
const UNFINISHED = "[data-waiting], [data-incomplete], .live-figure[aria-busy]";

/** Steps far from the screen are first brought up to date. */
export async function printHandout() {
  watchEverything(true);
  const start = performance.now();
  for (
    let busy = start, now = start;
    now - busy < QUIET_MILLISECONDS && now - start < PATIENCE_MILLISECONDS;
  ) {
    await new Promise((done) => setTimeout(done, 50));
    now = performance.now();
    if (document.querySelector(UNFINISHED)) busy = now;
  }
  watchEverything(false);
  print();
}

addEventListener("keydown", (event) => {
  if (event.key !== "p" || !(event.ctrlKey || event.metaKey)) return;
  event.preventDefault();
  printHandout();
});

// A handout includes the proofs.
addEventListener("beforeprint", () => {
  const folded = [...document.querySelectorAll("details")].filter((details) => !details.open);
  for (const details of folded) details.open = true;
  addEventListener("afterprint", () => folded.forEach((details) => (details.open = false)), {
    once: true,
  });
});
