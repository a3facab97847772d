// A dragged cloud with its principal axes, its scores and their variances.
/** @import { Figure, Mark } from "../../kit/types" */
import { add } from "../../kit/dom.js";
import { clamp, fill, formatEquation, formatNumber, subscript } from "../../kit/format.js";
import { createPlot } from "../../kit/plot.js";
import "../geometry/plane.js"; // for cloud.js: asked for now, it saves a round trip
import { axesOf, createHandles, meanOf, onGrid } from "./cloud.js";
import { coordinates, field, lineThrough, segments, stepFrom } from "./marks.js";

const HEIGHT = 340;
const [LOW, HIGH] = [
  [0, 0],
  [10, 8],
];

/** @param {HTMLElement} body @param {Figure} figure */
export default function axes(body, figure) {
  const { points, centre } = figure.settings;
  const { words } = figure;
  const row = add(body, "div", { class: "panels" });
  const [plane, turned, bars] = [0, 1, 2].map(() => createPlot(row, HEIGHT));
  const caption = add(body, "p", { class: "figure-caption" });
  const placePoints = createHandles(plane, points, words.point);

  /** Moves the whole cloud, as far as it stays in view. @param {number[]} by */
  function shift(by) {
    /** @type {number[][]} */
    const cloud = points.value;
    const allowed = Object.values(coordinates(cloud)).map((values, j) =>
      onGrid(
        clamp(
          by[j],
          Math.min(0, LOW[j] - Math.min(...values)),
          Math.max(0, HIGH[j] - Math.max(...values)),
        ),
      ),
    );
    points.set(cloud.map((point) => stepFrom(point, allowed, 1).map(onGrid)));
  }
  const placeMean = plane.handle({
    role: "accent",
    drag: (to) => shift(stepFrom(to, meanOf(points.value), -1)),
    nudge: (right, up) => shift([0.2 * right, 0.2 * up]),
    release: points.commit,
  });

  return () => {
    /** @type {number[][]} */
    const cloud = points.value;
    const mean = meanOf(cloud);
    const centred = centre?.value ?? true;
    const origin = centred ? mean : [0, 0];
    const { squares, v, scores, feet } = axesOf(cloud, origin);
    const variances = squares.map((square) => square / (cloud.length - 1));

    /** @type {Mark[]} */
    const marks = [
      { ...lineThrough(origin, v[0]), role: "v", width: 1.2, dashed: true },
      { ...segments(cloud, feet), role: "muted", width: 1 },
      { kind: "dots", ...coordinates(cloud) },
      ...v.map((unit, i) => {
        const [x, y] = stepFrom(origin, unit, Math.sqrt(variances[i]));
        return /** @type {Mark} */ ({
          kind: "arrow",
          x,
          y,
          tail: origin,
          role: "v",
          text: `v${subscript(i + 1)}`,
        });
      }),
      {
        kind: "dots",
        ...coordinates([mean]),
        role: "accent",
        shape: "cross",
        size: 4,
        label: words.mean,
      },
    ];
    plane.draw({
      ...field(words.cloud, [words.first, words.second], marks, centre ? -3 : 0),
      weight: 2.7,
    });
    placePoints();
    placeMean(
      mean,
      fill(words.whole, { x: formatNumber(mean[0], 3), y: formatNumber(mean[1], 3) }),
    );

    const reach = Math.max(5, ...scores.flat().map((score) => 1.1 * Math.abs(score)));
    turned.draw({
      title: words.scores,
      x: { label: words.along_first, limits: [-reach, reach] },
      y: { label: words.along_second, limits: [-reach, reach] },
      marks: [
        { kind: "rule", y: 0, role: "v" },
        { kind: "rule", x: 0, role: "v" },
        { kind: "dots", ...coordinates(scores), role: "u" },
      ],
      equal: true,
      weight: 2,
    });
    bars.draw({
      x: { label: words.direction, names: ["v₁", "v₂"] },
      y: {
        label: centred ? words.variance : words.square,
        limits: [0, Math.max(8, 1.15 * variances[0])],
      },
      marks: [
        {
          kind: "bars",
          x: [0, 1],
          y: variances,
          texts: variances.map((value) => formatNumber(value, 3).text),
          role: "sigma",
          width: 0.55,
        },
      ],
      weight: 1,
    });

    // Coincident points have no variance to share out.
    const share = 100 * (squares[0] / (squares[0] + squares[1]));
    const template = !centred ? words.uncentred : share < 55 ? words.round : words.share;
    caption.textContent = squares[0] ? fill(template, { share }) : words.no_variance;
    figure.describe(
      variances
        .map((value, i) => formatEquation(`${words.variance} ${i + 1}`, value, 8))
        .join(", "),
    );
  };
}
