// A column of A, its shadow on the plane col(Q), and a point that is dragged in that plane.
/** @import { Figure, Mark } from "../../kit/types" */
/** @import { Data } from "./plane.js" */
import { add } from "../../kit/dom.js";
import { fill, formatNumber } from "../../kit/format.js";
import { createReadouts } from "../../kit/panels.js";
import { createPlot } from "../../kit/plot.js";
import { createCamera, createSpace } from "../../kit/space.js";
import { column, describeSplit, dragging, fromAbove, REACH, stacks } from "./plane.js";

const [HEIGHT, TOP, CORNER] = [330, 55, 0.35];
const AXES = [
  [1, 0],
  [0, 1],
];
const TICKS = [-3, -2, -1, 0, 1, 2, 3];

/** @param {HTMLElement} body @param {Figure<Data>} figure */
export default function triangle(body, figure) {
  const { words } = figure;
  const { C, chosen } = figure.settings;
  const which = () => chosen.value - 1;
  const row = add(body, "div", { class: "panels" });
  const space = createSpace(row, HEIGHT, figure, createCamera(-0.3, 0.42));
  const [above, bars] = [createPlot(row, HEIGHT), createPlot(row, HEIGHT)];
  space.plot.panel.classList.add("error-split-space");
  const readouts = createReadouts(body);
  const caption = add(body, "p", { class: "figure-caption" });

  /** The point of the plane under the pointer; edge-on there is none, so c stays. @param {number[]} seen */
  function toPlane([x, y]) {
    const [p, q] = AXES.map(space.project);
    const area = p[0] * q[1] - p[1] * q[0];
    if (Math.abs(area) < 0.02) return column(figure.data, C.value, which()).c;
    return [(x * q[1] - y * q[0]) / area, (y * p[0] - x * p[1]) / area];
  }
  const handles = [
    space.plot.handle(dragging(C, which, toPlane)),
    above.handle(dragging(C, which)),
  ];

  /** @param {number[][]} points @param {string} role @param {number} width @returns {Mark} */
  const line = (points, role, width, filled = false) => ({
    kind: "line",
    ...space.through(points),
    role,
    width,
    filled,
  });
  /** @param {number[]} point @param {string} text @param {string} role @param {number} up @returns {Mark} */
  function name(point, text, role, up) {
    const [x, y] = space.project(point);
    return { kind: "note", x, y: y + up, text, role };
  }

  /** @returns {Mark[]} */
  function plane() {
    const corners = [-1, 1, 1, -1].map((side, i) => [side * REACH, i < 2 ? -REACH : REACH]);
    const across = TICKS.map((x) => [-REACH, REACH].map((y) => [x, y]));
    const along = TICKS.map((y) => [-REACH, REACH].map((x) => [x, y]));
    return [
      line(corners, "muted", 1, true),
      ...[...across, ...along].map((ends) => line(ends, "muted", 0.35)),
      name(corners[1], "col(Q)", "muted", -0.3),
      ...AXES.map((axis, i) => space.arrow(axis, "muted", i ? "q₂" : "q₁")),
    ];
  }

  return () => {
    const now = column(figure.data, C.value, which());
    const { b: shadow, c, outside, inside, total } = now;
    // Space is turned so that the plane lies level, and a stands straight above its shadow.
    const a = [...shadow, Math.sqrt(outside)];
    const along = shadow.map((x, i) => x + (CORNER * (c[i] - x)) / Math.sqrt(inside));
    const square = inside > CORNER ** 2 ? [[...shadow, CORNER], [...along, CORNER], along] : [];
    const { clientWidth, clientHeight } = space.plot.area;
    space.draw(
      words.space,
      Math.max(2.7, (3.6 * clientHeight) / clientWidth),
      [],
      [
        ...plane(),
        line([a, shadow, c], "randomized", 0, true),
        line(square, "ink", 1.5),
        line([a, c], "randomized", 3),
        line([shadow, c], "inside", 5),
        line([a, shadow], "outside", 5),
        { kind: "dots", ...space.through([a]), role: "ink", size: 5 },
        { kind: "dots", ...space.through([shadow]), role: "outside", size: 6 },
        name(a, "a", "ink", 0.35),
        name(shadow, "Qb", "outside", -0.4),
        ...(inside ? [name(c, "Qc", "randomized", -0.5)] : []),
      ],
    );
    above.draw(fromAbove(words, [now], [""]));
    const handleLabel = fill(words.handle, { x: c[0], y: c[1] });
    handles[0](space.project(c), handleLabel);
    handles[1](c, handleLabel);
    bars.draw({
      title: words.squares,
      x: { label: words.sides, names: [words.legs, words.slope] },
      y: { label: words.squared, limits: [0, Math.max(TOP, total)] },
      marks: [...stacks([0], [now]), { kind: "bars", x: [1], y: [total], role: "randomized" }],
      weight: 0.75,
    });
    readouts([
      [words.outside, formatNumber(outside).text, "outside"],
      [words.inside, formatNumber(inside).text, "inside"],
      [words.sum, formatNumber(outside + inside).text],
      [words.total, formatNumber(total).text, "randomized"],
    ]);
    caption.textContent = inside ? words.away : words.home;
    figure.describe(`${handleLabel}. ${describeSplit(outside, inside, total)}`);
  };
}
