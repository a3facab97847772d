// Points, lines and the plane that they are drawn on.
/** @import { Chart, Mark } from "../../kit/types" */

/** @param {number[][]} points */
export const coordinates = (points) => ({ x: points.map(([x]) => x), y: points.map(([, y]) => y) });

/** @param {number[]} origin @param {number[]} unit @param {number} distance */
export const stepFrom = (origin, unit, distance) =>
  origin.map((start, j) => start + distance * unit[j]);

/** @param {number[][]} points */
const line = (points) => ({ kind: /** @type {const} */ ("line"), ...coordinates(points) });

/** A line right across the chart. @param {number[]} origin @param {number[]} unit */
export const lineThrough = (origin, unit) =>
  line([-50, 50].map((distance) => stepFrom(origin, unit, distance)));

/** A segment from each point to its foot. @param {number[][]} points @param {number[][]} feet */
export const segments = (points, feet) =>
  line(points.flatMap((point, i) => [point, feet[i], [NaN, NaN]]));

/** @param {string} title @param {string[]} names @param {Mark[]} marks @param {number} low @returns {Chart} */
export const field = (title, names, marks, low = 0) => ({
  title,
  x: { label: names[0], limits: [low, 10] },
  y: { label: names[1], limits: [low, 8] },
  marks,
  equal: true,
});
