// A view of three dimensions that the learner turns.
/** @import { Figure, Mark, Numbers, Pair } from "./types" */
import { onArrows, onDrag } from "./dom.js";
import { clamp } from "./format.js";
import { createPlot } from "./plot.js";

/** Views that share a camera turn together. Angles are in radians. */
export const createCamera = (yaw = -0.6, pitch = 0.4) => ({ yaw, pitch });

/**
 * @param {HTMLElement} parent
 * @param {number} height
 * @param {Figure} figure
 * @param {{ yaw: number, pitch: number }} camera
 */
export function createSpace(parent, height, figure, camera) {
  const plot = createPlot(parent, height);
  plot.area.classList.add("turnable");
  plot.area.tabIndex = 0;
  plot.area.setAttribute("role", "group");
  plot.area.setAttribute("aria-label", figure.words.turn);

  /** @param {number} right @param {number} up */
  function turn(right, up) {
    camera.yaw += right;
    camera.pitch = clamp(camera.pitch - up, -1.55, 1.55);
    figure.redraw();
  }
  let last = [0, 0];
  onDrag(plot.area, ({ clientX, clientY }, first) => {
    if (!first) turn((clientX - last[0]) / 120, (last[1] - clientY) / 120);
    last = [clientX, clientY];
  });
  onArrows(plot.area, (right, up) => turn(right / 10, up / 10));

  /** Where a point appears. The third axis is up; a point of the plane has none. @param {Numbers} point @returns {Pair} */
  function project(point) {
    const [sin, cos] = [Math.sin(camera.yaw), Math.cos(camera.yaw)];
    const away = sin * point[0] + cos * point[1];
    return [
      cos * point[0] - sin * point[1],
      Math.sin(camera.pitch) * away + Math.cos(camera.pitch) * (point[2] ?? 0),
    ];
  }

  /** The x and y of a line or of dots through these points. @param {Numbers[]} points */
  function through(points) {
    const seen = points.map(project);
    return { x: seen.map(([x]) => x), y: seen.map(([, y]) => y) };
  }

  /** @param {Numbers} tip @param {string} role @returns {Mark} */
  function arrow(tip, role, text = "", tail = [0, 0, 0]) {
    const [x, y] = project(tip);
    return { kind: "arrow", x, y, role, text, tail: project(tail) };
  }

  /** Draws the marks over axes of length `reach`. @param {string} title @param {number} reach @param {string[]} axisNames @param {Mark[]} marks */
  function draw(title, reach, axisNames, marks) {
    /** @type {Mark[]} */
    const axes = axisNames.flatMap((text, i) => {
      const end = (/** @type {number} */ share) =>
        [0, 1, 2].map((j) => (i === j ? share * reach : 0));
      const [x, y] = project(end(1.08));
      return [
        { kind: "line", ...through([end(-1), end(1)]), role: "muted", width: 1 },
        { kind: "note", x, y, text, role: "muted" },
      ];
    });
    const axis = { label: "", limits: [-1.15 * reach, 1.15 * reach] };
    plot.draw({ title, x: axis, y: axis, equal: true, bare: true, marks: [...axes, ...marks] });
  }
  return { plot, project, through, arrow, draw };
}
