// The tools that lie on the picture: a wipe against the original, and the magnifier's lens.
/** @import { Figure, Setting } from "../../kit/types" */
/** @import { Data } from "../layers.js" */
import { add, onArrows, onDrag } from "../../kit/dom.js";
import { clamp, fill, snap } from "../../kit/format.js";
import { lensBox } from "./side.js";
import { put } from "./views.js";

/** @param {HTMLElement} frame @param {Figure<Data>} figure */
export function createComparison(frame, figure) {
  const {
    words,
    settings: { view, wipe, x, y },
  } = figure;
  const cover = add(frame, "div", { class: "wiped" });
  const canvas = add(cover, "canvas", { class: "original", "aria-hidden": "true" });
  add(cover, "span", { class: "picture-tag" }, words.original);
  const bar = add(frame, "button", { class: "wipe" });
  const lens = add(frame, "button", { class: "lens" });
  const magnifying = () => view.value === "magnifier";
  /** @param {Setting<number>} setting @param {number} share */
  const move = (setting, share) => setting.set(snap(clamp(share, 0, 1), 0.002));
  const commit = () => [wipe, x, y].forEach((setting) => setting.commit());

  onDrag(
    frame,
    ({ clientX, clientY }) => {
      const { left, top, width, height } = frame.getBoundingClientRect();
      move(magnifying() ? x : wipe, (clientX - left) / width);
      if (magnifying()) move(y, (clientY - top) / height);
    },
    commit,
  );
  onArrows(bar, (right, up) => move(wipe, wipe.value + 0.02 * (right + up)), commit);
  onArrows(
    lens,
    (right, up) => (move(x, x.value + 0.01 * right), move(y, y.value - 0.01 * up)),
    commit,
  );
  // Presenting leaves the arrow keys to a handle.
  for (const knob of [bar, lens]) knob.classList.add("turnable");

  /** @type {ImageData | undefined} */
  let painted;
  /** @param {ImageData | undefined} original */
  return (original) => {
    if (original && original !== painted) put(canvas, original);
    painted = original;
    frame.dataset.tool = magnifying() ? "lens" : original ? "wipe" : "";
    frame.style.setProperty("--wipe", `${100 * wipe.value}%`);
    bar.setAttribute("aria-label", fill(words.wipe, { share: 100 * wipe.value }));
    lens.setAttribute("aria-label", fill(words.lens, { x: 100 * x.value, y: 100 * y.value }));
    const [top, left, height, width] = lensBox(figure).map(
      (length, i) => `${(100 * length) / figure.data.shape[i % 2]}%`,
    );
    Object.assign(lens.style, { top, left, height, width });
  };
}
