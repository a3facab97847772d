// What the figures of dragged points share: the handles, and the axes of the cloud.
/** @import { Setting } from "../../kit/types" */
/** @import { Plot } from "../../kit/plot.js" */
import { clamp, fill, removeRoundoff, snap } from "../../kit/format.js";
import { apply, singular } from "../geometry/plane.js";
import { stepFrom } from "./marks.js";

const [GRID, REACH] = [0.1, 10];

/** @param {number} value */
export const onGrid = (value) => snap(clamp(value, -REACH, REACH), GRID);

/** @param {number[][]} points */
export const meanOf = (points) =>
  [0, 1].map((j) =>
    removeRoundoff(
      points.reduce((sum, point) => sum + point[j], 0) / points.length,
      Math.max(...points.map((point) => Math.abs(point[j]))),
    ),
  );

/**
 * With X the points less `origin`: XᵀX, X's σ² and v, the scores, and the feet on the first axis.
 * @param {number[][]} points @param {number[]} origin
 */
export function axesOf(points, origin) {
  const X = points.map((point) =>
    point.map((entry, j) => removeRoundoff(entry - origin[j], Math.abs(entry))),
  );
  const product = (/** @type {number} */ i, /** @type {number} */ j) =>
    X.reduce((sum, row) => sum + row[i] * row[j], 0);
  const scatter = [0, 1].map((i) =>
    [0, 1].map((j) => removeRoundoff(product(i, j), Math.sqrt(product(i, i) * product(j, j)))),
  );
  const { s: squares, v } = singular(scatter);
  const scores = X.map((row) => apply(v, row));
  return { scatter, squares, v, scores, feet: scores.map(([z]) => stepFrom(origin, v[0], z)) };
}

/** A handle for each point. Call the result on each update. @param {Plot} plot @param {Setting<number[][]>} points @param {string} name */
export function createHandles(plot, points, name) {
  const places = points.value.map((_, i) => {
    const move = (/** @type {number[]} */ to) =>
      points.set(points.value.map((point, j) => (j === i ? to.map(onGrid) : point)));
    return plot.handle({
      drag: move,
      nudge: (right, up) => move(stepFrom(points.value[i], [right, up], 2 * GRID)),
      release: points.commit,
    });
  });
  return () =>
    points.value.forEach(([x, y], i) => places[i]([x, y], fill(name, { i: i + 1, x, y })));
}
