// A line turned through a cloud. Python cast the shadows at every angle.
/** @import { Chart, Figure, Mark, NdArray } from "../../kit/types" */
import { add, setText } from "../../kit/dom.js";
import { fill, formatNumber, removeRoundoff, rows } from "../../kit/format.js";
import { createPlot } from "../../kit/plot.js";
import { createSlider } from "../../kit/slider.js";
import { coordinates, field, lineThrough, segments } from "./marks.js";

/**
 * @typedef {{ points: NdArray, angles: NdArray, widest: NdArray, chart: Chart,
 *   cast: Record<"mean" | "directions" | "feet" | "along" | "across", NdArray> }} Shadows
 */

/** @param {HTMLElement} body @param {Figure<Shadows>} figure */
export default function shadows(body, figure) {
  const { words } = figure;
  const slider = createSlider(body, figure.settings.angle, words.angle);
  const row = add(body, "div", { class: "panels" });
  const [plane, curves] = [0, 1].map(() => createPlot(row, 290));
  const caption = add(body, "p", { class: "figure-caption" });

  return () => {
    const { points, angles, widest, chart, cast } = figure.data;
    const at = slider(angles, (i) => `${angles[i]}°`);
    const cloud = rows(points);
    const feet = cloud.map((_, i) => [0, 1].map((j) => cast.feet[at * points.length + 2 * i + j]));
    /** @type {Mark[]} */
    const marks = [
      { ...lineThrough([...cast.mean], rows(cast.directions)[at]), role: "accent", width: 1.5 },
      { ...segments(cloud, feet), role: "muted", width: 1.2 },
      { kind: "dots", ...coordinates(cloud) },
      { kind: "dots", ...coordinates(feet), role: "accent", label: words.feet },
    ];
    plane.draw(field("", [words.first, words.second], marks));

    const y = [cast.along[at], cast.across[at]];
    curves.draw(chart);
    curves.overlay([{ kind: "dots", x: [angles[at], angles[at]], y, size: 6 }]);
    const [along, across] = y.map((variance) =>
      formatNumber(removeRoundoff(variance, y[0] + y[1]), 3),
    );
    const text = fill(widest[at] ? words.found : words.searching, { along, across });
    setText(caption, text);
    figure.describe(`${words.angle}: ${angles[at]}°. ${text}`);
  };
}
