// All three columns at once, with each side of the identity computed on its own.
/** @import { Figure, Mark } from "../../kit/types" */
/** @import { Data } from "./plane.js" */
import { add } from "../../kit/dom.js";
import { fill, formatNumber, rows, subscript } from "../../kit/format.js";
import { createCells, createReadouts } from "../../kit/panels.js";
import { createPlot } from "../../kit/plot.js";
import { column, describeSplit, dragging, fromAbove, stacks } from "./plane.js";

const [HEIGHT, TOP] = [290, 50];
const COLUMNS = [0, 1, 2];
const INDICES = COLUMNS.map((j) => subscript(j + 1));

/** @param {HTMLElement} body @param {Figure<Data>} figure */
export default function whole(body, figure) {
  const { words } = figure;
  const { C } = figure.settings;
  const row = add(body, "div", { class: "panels" });
  const above = createPlot(row, HEIGHT);
  const side = add(row, "div", { class: "error-split-matrices" });
  const [target, guess] = [createCells(side), createCells(side)];
  const bars = createPlot(row, HEIGHT);
  const readouts = createReadouts(body);
  const handles = COLUMNS.map((j) => above.handle(dragging(C, () => j)));

  /** @param {number[][]} columns */
  const entries = (columns) =>
    [0, 1].map((i) => columns.map((entry) => formatNumber(entry[i]).text));

  return () => {
    const columns = COLUMNS.map((j) => column(figure.data, C.value, j));
    const sum = (/** @type {"outside" | "inside" | "total"} */ part) =>
      columns.reduce((running, each) => running + each[part], 0);
    const [outside, inside, total] = [sum("outside"), sum("inside"), sum("total")];

    above.draw(fromAbove(words, columns, INDICES));
    columns.forEach(({ c }, j) =>
      handles[j](c, fill(words.handle, { j: j + 1, x: c[0], y: c[1] })),
    );
    target.draw({ kind: "cells", title: "B = QᵀA", rows: entries(rows(figure.data.b)) });
    const chosen = entries(columns.map(({ c }) => c));
    guess.draw({ kind: "cells", title: "C", rows: chosen, entry_width: 4, role: "randomized" });

    const [below, onTop] = stacks([0, 1, 2, 3], [...columns, { outside, inside }]);
    /** @type {Mark[]} */
    const marks = [
      { ...below, label: words.outside_part },
      { ...onTop, label: words.inside_part },
      { kind: "bars", x: [4], y: [total], role: "randomized", label: words.total_part },
    ];
    bars.draw({
      x: { label: words.columns, names: [...INDICES.map((j) => `a${j}`), words.all, "A − QC"] },
      y: { label: words.squared, limits: [0, Math.max(TOP, 1.04 * total)] },
      marks,
      weight: 1.25,
    });
    readouts([
      ["‖A − QB‖²", formatNumber(outside).text, "outside"],
      ["‖B − C‖²", formatNumber(inside).text, "inside"],
      [words.sum, formatNumber(outside + inside).text],
      ["‖A − QC‖²", formatNumber(total).text, "randomized"],
      [words.difference, formatNumber(total - (outside + inside), 2).text],
    ]);
    figure.describe(describeSplit(outside, inside, total));
  };
}
