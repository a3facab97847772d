// A rank-one rival B = xyᵀ, built by dragging the entries of x and y.
/** @import { Figure, Mark, NdArray } from "../../kit/types" */
import { add, setText } from "../../kit/dom.js";
import {
  clamp,
  fill,
  formatEquation,
  formatNumber,
  formatPercent,
  removeRoundoff,
  rows,
  snap,
  subscript,
} from "../../kit/format.js";
import { createPanels } from "../../kit/panels.js";
import { createPlot } from "../../kit/plot.js";

const STEP = 0.02;
const TIE = 0.002;

/** @type {Record<string, (entries: number[]) => number>} */
const NORMS = {
  frobenius: (entries) => Math.hypot(...entries),
  entry: (entries) => Math.max(...entries.map(Math.abs)),
};

/**
 * `records` holds the SVD's error in each norm shown. The last one is the norm at stake.
 * @param {HTMLElement} body
 * @param {Figure<{ A: NdArray, reach: number, records: Record<string, number> }>} figure
 */
export default function rival(body, figure) {
  const { pair } = figure.settings;
  const { words } = figure;
  const { reach, records } = figure.data;
  const A = rows(figure.data.A);
  const places = A.map((_, i) => i);
  const row = add(body, "div", { class: "panels rival-panels" });

  /** @param {number} side @param {number} i @param {number} value */
  function move(side, i, value) {
    const moved = structuredClone(pair.value);
    moved[side][i] = clamp(snap(value, STEP), -reach, reach);
    pair.set(moved);
  }
  const factors = ["x", "y"].map((letter, side) => {
    const plot = createPlot(row, 240);
    const names = places.map((i) => letter + subscript(i + 1));
    const handles = places.map((i) =>
      plot.handle({
        drag: ([, height]) => move(side, i, height),
        nudge: (right, up) => move(side, i, pair.value[side][i] + STEP * (right + up)),
        release: pair.commit,
      }),
    );
    return { plot, names, handles, title: words[letter] };
  });
  const scores = Object.keys(records).map(() => createPlot(row, 240));
  const matrices = createPanels(body, 0);
  const caption = add(body, "p", { class: "figure-caption" });

  return () => {
    /** @type {number[][]} */
    const [x, y] = pair.value;
    const B = x.map((down) => y.map((across) => down * across));
    const residual = A.map((entries, i) =>
      entries.map((entry, j) => removeRoundoff(entry - B[i][j], Math.abs(entry))),
    );
    factors.forEach(({ plot, names, handles, title }, side) => {
      const heights = [x, y][side];
      plot.draw({
        title,
        x: { label: words.entry_axis, names },
        y: { label: words.value, limits: [-1.1 * reach, 1.1 * reach] },
        marks: [{ kind: "bars", x: places, y: heights, role: "rival", width: 0.3 }],
      });
      handles.forEach((place, i) => place([i, heights[i]], formatEquation(names[i], heights[i])));
    });

    const results = Object.entries(records).map(([norm, record], place) => {
      const error = NORMS[norm](residual.flat());
      /** @param {number} at @param {number} value @param {string} role @returns {Mark} */
      const bar = (at, value, role) => ({
        kind: "bars",
        x: [at],
        y: [value],
        role,
        texts: [formatNumber(value).text],
      });
      scores[place].draw({
        title: words[norm],
        x: { label: words.contestant, names: [words.yours, words.svd] },
        y: { label: words.error, limits: [0, 3 * record] },
        marks: [
          bar(0, error, "rival"),
          bar(1, record, "exact"),
          { kind: "rule", y: record, role: "exact" },
        ],
      });
      return { error, record };
    });
    matrices(
      Object.entries({ A, "B = xyᵀ": B, "A − B": residual }).map(([title, entries]) => ({
        kind: "cells",
        title,
        role: entries === B ? "rival" : "ink",
        rows: entries.map((line) => line.map((entry) => formatNumber(entry, 3).text)),
        entry_width: entries === A ? 0 : 8,
      })),
    );
    const { error, record } = results[results.length - 1];
    const lead = error / record - 1;
    const verdict = lead < -1e-9 ? words.ahead : lead < TIE ? words.level : words.behind;
    setText(caption, fill(verdict, { error, record, tolerance: formatPercent(TIE) }));
  };
}
