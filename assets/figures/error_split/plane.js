// What both figures need: the three squared lengths for a column, and points dragged in col(Q).
/** @import { Chart, Mark, NdArray, Setting } from "../../kit/types" */
import { clamp, formatNumber, removeRoundoff, rows, snap } from "../../kit/format.js";

/** Columns are sent as rows. @typedef {{ a: NdArray, b: NdArray, q: NdArray, shadows: NdArray }} Data */

export const REACH = 3;
const GRID = 0.1;

/** @param {number[]} x @param {number[]} y */
const squaredDistance = (x, y) =>
  x.reduce((sum, entry, i) => sum + removeRoundoff(entry - y[i], REACH) ** 2, 0);

/** The point of space with these coordinates in the plane. @param {Data} data @param {number[]} c */
function lift(data, c) {
  const [first, second] = rows(data.q);
  return first.map((entry, i) => c[0] * entry + c[1] * second[i]);
}

/** Each side is measured on its own, the inside one in the plane's coordinates. @param {Data} data @param {number[][]} C @param {number} j */
export function column(data, C, j) {
  const [a, b, shadow] = [data.a, data.b, data.shadows].map((matrix) => rows(matrix)[j]);
  const c = [C[0][j], C[1][j]];
  const [outside, inside] = [squaredDistance(a, shadow), squaredDistance(b, c)];
  return { b, c, outside, inside, total: squaredDistance(a, lift(data, c)) };
}

/** The identity in figures, for screen readers. @param {number} outside @param {number} inside @param {number} total */
export function describeSplit(outside, inside, total) {
  const terms = [outside, inside, total].map((value) => formatNumber(value, 8));
  return `${terms[0]} + ${terms[1]} ${terms.some(({ isRounded }) => isRounded) ? "≈" : "="} ${terms[2]}`;
}

/** A handle's behaviour. @param {Setting<number[][]>} C @param {() => number} which @param {(seen: number[]) => number[]} [toPlane] */
export function dragging(C, which, toPlane = (seen) => seen) {
  /** @param {number[]} c */
  function place(c) {
    const allowed = c.map((entry) => snap(clamp(entry, -REACH, REACH), GRID));
    C.set(C.value.map((row, i) => row.map((old, j) => (j === which() ? allowed[i] : old))));
  }
  return {
    role: "randomized",
    drag: (/** @type {number[]} */ seen) => place(toPlane(seen)),
    nudge: (/** @type {number} */ right, /** @type {number} */ up) =>
      place([C.value[0][which()] + GRID * right, C.value[1][which()] + GRID * up]),
    release: C.commit,
  };
}

/** The plane seen from above. @param {Record<string, string>} words @param {{ b: number[], c: number[] }[]} columns @param {string[]} indices @returns {Chart} */
export function fromAbove(words, columns, indices) {
  const reach = 0.6 + Math.max(REACH, ...columns.flatMap(({ c }) => c.map(Math.abs)));
  /** Points that coincide share one label. @param {number[]} c */
  const named = (c) =>
    indices
      .flatMap((index, j) => (squaredDistance(c, columns[j].c) ? [] : `c${index}`))
      .join(" = ");
  /** @type {Mark[]} */
  const marks = columns.flatMap(({ b, c }, j) => [
    { kind: "line", x: [b[0], c[0]], y: [b[1], c[1]], role: "inside", width: 4 },
    { kind: "dots", x: [b[0]], y: [b[1]], role: "outside", size: 6 },
    { kind: "note", x: b[0], y: b[1] + 0.15 * reach, text: `b${indices[j]}`, role: "outside" },
    { kind: "note", x: c[0], y: c[1] - 0.17 * reach, text: named(c), role: "randomized" },
  ]);
  const [x, y] = [words.first, words.second].map((label) => ({ label, limits: [-reach, reach] }));
  return { title: words.above, x, y, equal: true, marks };
}

/** @param {number[]} x @param {{ outside: number, inside: number }[]} splits @returns {Mark[]} */
export function stacks(x, splits) {
  const base = splits.map(({ outside }) => outside);
  const y = splits.map(({ outside, inside }) => outside + inside);
  return [
    { kind: "bars", x, y: base, role: "outside" },
    { kind: "bars", x, y, base, role: "inside" },
  ];
}
