// Numbers written out digit by digit, with the wrong digits marked.
/** @import { Cells, Chart, Figure, Mark, Shape } from "../../kit/types" */
import { add, patch, setText } from "../../kit/dom.js";
import { superscript } from "../../kit/format.js";
import { createCells } from "../../kit/panels.js";
import { createPlot } from "../../kit/plot.js";
import { createSlider } from "../../kit/slider.js";

/**
 * @typedef {{ right: string, wrong: string, exponent: number }} Digits
 * @typedef {{ stop: number, name: string, rows: [string, Digits][], marks: Mark[],
 *   caption: string }} Stop
 */

/** @param {[string, Digits]} row @returns {Shape} */
const written = ([name, { right, wrong, exponent }]) => [
  "div",
  {},
  [
    ["dt", {}, name],
    [
      "dd",
      {},
      [
        ["span", {}, right],
        ["s", {}, wrong.replace("-", "−")],
        ["small", {}, exponent ? ` × 10${superscript(exponent)}` : ""],
      ],
    ],
  ],
];

/** @param {HTMLElement} body @param {Figure<{ label: string, chart: Chart, stops: Stop[], matrix?: Cells }>} figure */
export default function digits(body, figure) {
  const { small } = figure.settings;
  const slider = createSlider(body, small, figure.data.label, figure.words);
  const row = add(body, "div", { class: "panels" });
  if (figure.data.matrix) {
    const cells = createCells(row);
    cells.panel.style.flexGrow = "0.02";
    cells.draw(figure.data.matrix);
  }
  const list = add(row, "dl", { class: "pitfalls-digits" });
  const plot = createPlot(row, 280);
  const caption = add(body, "p", { class: "figure-caption" });

  return () => {
    const { chart, stops } = figure.data;
    const positions = stops.map(({ stop }) => stop);
    const now = stops[slider(positions, (i) => stops[i].name)];
    patch(list, now.rows.map(written));
    plot.draw(chart);
    plot.overlay(now.marks);
    setText(caption, now.caption);
    figure.describe(`${figure.data.label}: ${now.name}`);
  };
}
