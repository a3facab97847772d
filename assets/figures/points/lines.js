// The ordinary and the total least-squares line of the same dragged points.
/** @import { Figure, Mark } from "../../kit/types" */
import { add } from "../../kit/dom.js";
import { formatEquation, formatNumber, removeRoundoff } from "../../kit/format.js";
import { createReadouts } from "../../kit/panels.js";
import { createPlot } from "../../kit/plot.js";
import "../geometry/plane.js"; // for cloud.js: asked for now, it saves a round trip
import { axesOf, createHandles, meanOf } from "./cloud.js";
import { coordinates, field, lineThrough, segments } from "./marks.js";

const ROLES = ["accent", "rival"];

/** @param {HTMLElement} body @param {Figure} figure */
export default function lines(body, figure) {
  const { points } = figure.settings;
  const { words } = figure;
  const row = add(body, "div", { class: "panels" });
  const plots = ROLES.map(() => createPlot(row, 330));
  const handles = plots.map((plot) => createHandles(plot, points, words.point));
  const readouts = createReadouts(body);

  return () => {
    /** @type {number[][]} */
    const cloud = points.value;
    const mean = meanOf(cloud);
    const { scatter, squares, v, feet } = axesOf(cloud, mean);
    const slope = scatter[0][0] ? scatter[0][1] / scatter[0][0] : 0;
    const totalSlope = Math.abs(v[0][0]) < 1e-9 ? Infinity : v[0][1] / v[0][0];
    const directions = [[1, slope], v[0]];
    const ends = [cloud.map(([x]) => [x, mean[1] + slope * (x - mean[0])]), feet];

    plots.forEach((plot, i) => {
      /** @type {Mark[]} */
      const marks = [
        { ...lineThrough(mean, directions[1 - i]), role: ROLES[1 - i], dashed: true, width: 1.3 },
        { ...segments(cloud, ends[i]), role: ROLES[i], width: 2 },
        { ...lineThrough(mean, directions[i]), role: ROLES[i], width: 3.5 },
        { kind: "dots", ...coordinates(cloud) },
      ];
      plot.draw(field(i ? words.total : words.ordinary, ["t", "y"], marks));
      handles[i]();
    });
    // Equal t leave the ordinary slope undetermined, and equal singular values the total one.
    const shownSlope = scatter[0][0] ? slope : NaN;
    const shownTotalSlope = removeRoundoff(squares[0] - squares[1], squares[0]) ? totalSlope : NaN;
    const verticalError = removeRoundoff(scatter[1][1] - slope * scatter[0][1], scatter[1][1]);
    readouts([
      [words.slope, formatNumber(shownSlope).text, ROLES[0]],
      [words.vertical, formatNumber(verticalError, 3).text, ROLES[0]],
      [words.slope, formatNumber(shownTotalSlope).text, ROLES[1]],
      [words.perpendicular, formatNumber(squares[1], 3).text, ROLES[1]],
    ]);
    figure.describe(
      `${words.ordinary}: ${formatEquation(words.slope, shownSlope, 8)}; ${words.total}: ${formatEquation(words.slope, shownTotalSlope, 8)}`,
    );
  };
}
