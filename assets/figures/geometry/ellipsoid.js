// The unit sphere and its image, turned together.
/** @import { Figure, Mark, NdArray } from "../../kit/types" */
import { add } from "../../kit/dom.js";
import { rows, subscript } from "../../kit/format.js";
import { createPlot } from "../../kit/plot.js";
import { createCamera, createSpace } from "../../kit/space.js";

/** @typedef {{ wires: NdArray[], axes: NdArray, names: string[], reach: number, title: string }} Side */

/** @param {HTMLElement} body @param {Figure<{ sides: Side[], bars: any, caption: string }>} figure */
export default function ellipsoid(body, figure) {
  const row = add(body, "div", { class: "panels" });
  const camera = createCamera();
  const views = [0, 1].map(() => createSpace(row, 330, figure, camera));
  const bars = createPlot(row, 330);
  const caption = add(body, "p", { class: "figure-caption" });

  return () => {
    figure.data.sides.forEach(({ wires, axes, names, reach, title }, side) => {
      const view = views[side];
      /** @type {Mark[]} */
      const outline = wires.map((wire) => ({
        kind: "line",
        ...view.through(rows(wire)),
        role: "ink",
        width: wires.length > 1 ? 0.7 : 2,
      }));
      const arrows = rows(axes).map((tip, i) => view.arrow(tip, side ? "u" : "v", names[i]));
      const axisNames = rows(axes)[0].map((_, i) => "xy"[side] + subscript(i + 1));
      view.draw(title, reach, axisNames, [...outline, ...arrows]);
    });
    bars.draw(figure.data.bars);
    caption.textContent = figure.data.caption;
  };
}
