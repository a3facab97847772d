// The plane under a 2 × 2 matrix. The closed forms are here because a drag cannot wait for Python.
/** @import { Chart, Mark } from "../../kit/types" */
import { removeRoundoff } from "../../kit/format.js";

/** @param {number[][]} M @param {number[]} point */
export const apply = (M, [x, y]) => M.map(([a, b]) => a * x + b * y);

/** The singular values, and v₁ and v₂ with the signs of core's `plane_svd`. @param {number[][]} M */
export function singular([[a, b], [c, d]]) {
  const [turning, flipping] = [Math.hypot(a + d, c - b) / 2, Math.hypot(a - d, c + b) / 2];
  const angle = Math.atan2(2 * (a * b + c * d) + 0, a * a + c * c - b * b - d * d) / 2;
  const [cos, sin] = turning * flipping ? [Math.cos(angle), Math.sin(angle)] : [1, 0];
  // σ₂ = |det| / σ₁ keeps its digits where |turning − flipping| would cancel.
  const determinant = removeRoundoff(a * d - b * c, Math.abs(a * d));
  const largest = turning + flipping;
  return {
    s: [largest, largest && Math.min(largest, Math.abs(determinant) / largest)],
    v: [
      [cos, sin],
      [-sin, cos],
    ],
  };
}

/** The angles of the real eigenvectors: none, one or two. @param {number[][]} M */
export function eigenAngles([[a, b], [c, d]]) {
  const [centre, spread] = [Math.atan2(b + c, a - d), Math.hypot(a - d, b + c)];
  if (Math.abs(c - b) > spread * (1 + 1e-12)) return [];
  const offset = Math.asin(Math.max(-1, Math.min(1, spread ? (c - b) / spread : 0)));
  return [(centre + offset) / 2, (centre + Math.PI - offset) / 2];
}

export const IDENTITY = [
  [1, 0],
  [0, 1],
];
const CIRCLE = Array.from({ length: 73 }, (_, i) => [
  Math.cos((i * Math.PI) / 36),
  Math.sin((i * Math.PI) / 36),
]);
const GRID = [-1.5, -1, -0.5, 0, 0.5, 1, 1.5].flatMap((t) => [
  [t, -1.5],
  [t, 1.5],
  [NaN, NaN],
  [-1.5, t],
  [1.5, t],
  [NaN, NaN],
]);
// The letter F has no symmetry, so a flip cannot pass for a turn.
const LETTER = [
  [0, 0],
  [1, 0],
  [1, 2],
  [2.4, 2],
  [2.4, 3],
  [1, 3],
  [1, 4],
  [3, 4],
  [3, 5],
  [0, 5],
].map(([x, y]) => [0.13 * x - 0.55, 0.13 * y - 0.7]);

/** @param {number[][]} M @param {number[][]} points */
function mapped(M, points) {
  const images = points.map((point) => apply(M, point));
  return { x: images.map(([x]) => x), y: images.map(([, y]) => y) };
}

/** @param {number[][]} M @returns {Mark} */
export const ghost = (M) => ({
  kind: "line",
  ...mapped(M, CIRCLE),
  role: "muted",
  dashed: true,
  width: 1.2,
});

/** The grid, the unit circle and the letter, as M leaves them. @param {number[][]} M @returns {Mark[]} */
export const scene = (M) => [
  { kind: "line", ...mapped(M, GRID), role: "muted", width: 0.5 },
  { kind: "line", ...mapped(M, CIRCLE), role: "ink" },
  { kind: "line", ...mapped(M, LETTER), role: "ink", filled: true, width: 1.5 },
];

/** @param {ArrayLike<number>} tip @param {string} role @param {string} text @returns {Mark} */
export const arrow = (tip, role, text) => ({ kind: "arrow", x: tip[0], y: tip[1], role, text });

/** A whole line through the origin. @param {number} angle @param {number} reach @param {string} role @param {string} label @returns {Mark} */
export function lineAt(angle, reach, role, label) {
  const [x, y] = [3 * reach * Math.cos(angle), 3 * reach * Math.sin(angle)];
  return { kind: "line", x: [-x, x], y: [-y, y], role, label, dashed: true, width: 2 };
}

const [AXIS_WIDTH, NAME_WIDTH] = [70, 46];

/**
 * The chart, widened where its plot is narrow, so that an arrow this long has room for its name.
 * @param {Chart} chart @param {{ area: HTMLElement }} plot @param {number} length @returns {Chart}
 */
export function withRoom(chart, { area }, length) {
  const half = Math.max(2 * NAME_WIDTH, (area.clientWidth - AXIS_WIDTH) / 2);
  const reach = (length * half) / (half - NAME_WIDTH);
  return { ...chart, x: { ...chart.x, limits: [-reach, reach] } };
}

/** @param {string} title @param {"x" | "y"} letter @param {number} reach @param {Mark[]} marks @returns {Chart} */
export function plane(title, letter, reach, marks, weight = 1) {
  const limits = [-reach, reach];
  return {
    title,
    marks,
    weight,
    equal: true,
    x: { label: `${letter}₁`, limits },
    y: { label: `${letter}₂`, limits },
  };
}
