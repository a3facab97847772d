// A picture to scribble on, beside its restorations. A stroke shows at once; Python refits on release.
/** @import { Figure, Picture, Shape } from "../../kit/types" */
import { add, onArrows, onDrag, patch, setText, SVG } from "../../kit/dom.js";
import { clamp, fill } from "../../kit/format.js";
import { createRaster, createReadouts } from "../../kit/panels.js";

const KEY_STEP = 3;

/**
 * @param {HTMLElement} body
 * @param {Figure<{ pictures: Picture[], readouts: Record<string, string>, caption: string,
 *   brush: number, colour: string, longest: number }>} figure
 */
export default function eraser(body, figure) {
  const { strokes } = figure.settings;
  const row = add(body, "div", { class: "panels missing-pictures" });
  const views = figure.data.pictures.map(() => createRaster(row, 235));
  const readouts = createReadouts(body);
  const caption = add(body, "p", { class: "figure-caption" });

  const [side] = figure.data.pictures[0].pixels.shape;
  const pad = add(views[0].area, "button", { class: "missing-pad" });
  const sheet = pad.appendChild(document.createElementNS(SVG, "svg"));
  sheet.setAttribute("viewBox", `-0.5 -0.5 ${side} ${side}`);
  let tip = [side / 2, side / 2];
  let keying = false;

  /** @param {number[]} point @param {boolean} first */
  function erase(point, first) {
    const next = point.map((value) => clamp(Math.round(value), 0, side - 1));
    if (!first && Math.hypot(next[0] - tip[0], next[1] - tip[1]) < 2) return;
    tip = next;
    const text = `${strokes.value}${first ? ";" : " "}${tip.join(" ")}`;
    if (text.length <= figure.data.longest) strokes.set(text);
  }

  onDrag(
    pad,
    (event, first) => {
      const pointer = new DOMPoint(event.clientX, event.clientY);
      const { x, y } = pointer.matrixTransform(sheet.getScreenCTM()?.inverse());
      erase([x, y], first);
    },
    strokes.commit,
  );
  onArrows(
    pad,
    (right, up) => {
      if (!keying) erase(tip, true);
      keying = true;
      erase([tip[0] + KEY_STEP * right, tip[1] - KEY_STEP * up], false);
    },
    () => {
      keying = false;
      strokes.commit();
    },
  );

  /** @type {unknown} */
  let shown;
  return () => {
    const { pictures, brush, colour, longest } = figure.data;
    if (shown !== pictures) views.forEach((view, i) => view.draw(pictures[i]));
    shown = pictures;
    const d = strokes.value.replace(/;(\d+ \d+)/g, "M$1 $1");
    const pen = { fill: "none", stroke: colour, "stroke-width": brush, "stroke-linecap": "round" };
    /** @type {Shape} */
    const cursor = ["circle", { cx: tip[0], cy: tip[1], r: brush }];
    patch(sheet, [["path", { d, ...pen }], cursor]);
    pad.setAttribute("aria-label", fill(figure.words.pad, { x: tip[0], y: tip[1] }));
    readouts(Object.entries(figure.data.readouts));
    const full = strokes.value.length > longest - ";000 000".length;
    setText(caption, full ? figure.words.full : figure.data.caption);
  };
}
