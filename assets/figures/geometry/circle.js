// The unit circle and its image, under a matrix whose columns are dragged.
/** @import { Chart, Figure, Mark } from "../../kit/types" */
import { add } from "../../kit/dom.js";
import {
  clamp,
  fill,
  formatEquation,
  formatNumber,
  formatPercent,
  removeRoundoff,
  snap,
  subscript,
} from "../../kit/format.js";
import { createCells } from "../../kit/panels.js";
import { createPlot } from "../../kit/plot.js";
import {
  apply,
  arrow,
  eigenAngles,
  ghost,
  IDENTITY,
  lineAt,
  plane,
  scene,
  singular,
  withRoom,
} from "./plane.js";

const [HEIGHT, GRID] = [330, 0.05];

/** @param {HTMLElement} body @param {Figure<{ reach: number }>} figure */
export default function circle(body, figure) {
  const { matrix, eigenvectors, dropped } = figure.settings;
  const { words } = figure;
  const row = add(body, "div", { class: "panels" });
  const [before, after] = [createPlot(row, HEIGHT), createPlot(row, HEIGHT)];
  const side = add(row, "div", { class: "geometry-side" });
  const cells = createCells(side);
  const [values, energy] = [createPlot(side, 128), createPlot(side, 128)];
  const caption = add(body, "p", { class: "figure-caption" });

  /** @param {number} j @param {number[]} tip */
  function setColumn(j, tip) {
    const entries = tip.map((entry) =>
      snap(clamp(entry, -figure.data.reach, figure.data.reach), GRID),
    );
    matrix.set(
      [0, 1].map((i) =>
        [0, 1].map((column) => (column === j ? entries[i] : matrix.value[i][column])),
      ),
    );
  }
  const handles = [0, 1].map((j) =>
    after.handle({
      drag: (tip) => setColumn(j, tip),
      nudge: (right, up) =>
        setColumn(j, [matrix.value[0][j] + 0.1 * right, matrix.value[1][j] + 0.1 * up]),
      release: matrix.commit,
    }),
  );

  /** @param {string} label @param {string} letter @param {number[]} y @param {string[]} texts @param {number} top @returns {Chart} */
  const bars = (label, letter, y, texts, top) => ({
    x: { label: words.direction, names: [1, 2].map((j) => letter + subscript(j)) },
    y: { label, limits: [0, top] },
    marks: [{ kind: "bars", x: [0, 1], y, texts, role: "sigma", width: 0.55 }],
  });

  return () => {
    /** @type {number[][]} */
    const A = matrix.value;
    const { reach } = figure.data;
    const { s, v } = singular(A);
    const images = v.map((vector) => apply(A, vector));
    const shown = dropped?.value
      ? images[0].map((entry) => v[0].map((weight) => entry * weight))
      : A;
    const columns = [0, 1].map((j) => [A[0][j], A[1][j]]);
    const angles = eigenvectors?.value ? eigenAngles(A) : [];
    /** @param {number} length */
    const eigenLines = (length) =>
      angles.map((angle, i) => lineAt(angle, length, "accent", i ? "" : words.eigenvectors));
    /** Where two tips meet, only one has room for its name. @param {number} x @param {number} y */
    const crowded = (x, y) => images.some((tip) => Math.hypot(tip[0] - x, tip[1] - y) < reach / 7);
    /** @type {Mark[]} */
    const columnArrows = columns.map(([x, y], j) => ({
      kind: "arrow",
      x,
      y,
      dashed: true,
      text: crowded(x, y) ? "" : `Ae${subscript(j + 1)}`,
    }));

    const inputs = v.map((vector, i) => arrow(vector, "v", `v${subscript(i + 1)}`));
    before.draw(plane(words.before, "x", 1.5, [...scene(IDENTITY), ...eigenLines(1.5), ...inputs]));
    const outputs = images
      .slice(0, dropped?.value ? 1 : 2)
      .map((image, i) => arrow(image, "u", `σ${subscript(i + 1)}u${subscript(i + 1)}`));
    const unnamed = eigenLines(reach).map((line) => ({ ...line, label: "" }));
    const marks = [
      ghost(dropped?.value ? A : IDENTITY),
      ...scene(shown),
      ...unnamed,
      ...columnArrows,
      ...outputs,
    ];
    const title = dropped?.value ? words.after_dropping : words.after;
    after.draw(withRoom(plane(title, "y", reach, marks, 1.45), after, reach));
    columns.forEach((tip, j) =>
      handles[j](tip, fill(words.column, { j: j + 1, x: tip[0], y: tip[1] })),
    );

    // The zero matrix has no energy, so its shares are NaN. Only rank one has a share of 1.
    const shares = s.map((sigma) =>
      Math.min((sigma / Math.hypot(...s)) ** 2, s[1] ? 1 - Number.EPSILON : 1),
    );
    const entries = A.map((entries) => entries.map((entry) => formatNumber(entry)));
    cells.draw({
      kind: "cells",
      title: entries.flat().some(({ isRounded }) => isRounded) ? "A ≈" : "A =",
      rows: entries.map((line) => line.map(String)),
      entry_width: 5,
    });
    values.draw(
      bars(
        "σ",
        "σ",
        s,
        s.map((sigma) => formatNumber(sigma, 3).text),
        1.3 * Math.max(reach, s[0]),
      ),
    );
    energy.draw(
      bars(
        words.energy,
        "σ",
        shares.map((share) => 100 * share || 0),
        shares.map((share) => formatPercent(share).text),
        130,
      ),
    );

    const determinant = A[0][0] * A[1][1] - A[0][1] * A[1][0];
    const flat = !s[1];
    const shape = !s[0]
      ? "point"
      : flat
        ? "segment"
        : !removeRoundoff(s[0] - s[1], s[0])
          ? "round"
          : "ellipse";
    caption.textContent = [
      fill(words[dropped?.value && s[0] ? "dropped" : shape], {
        first: formatNumber(s[0], 3),
        second: formatNumber(s[1], 3),
      }),
      !flat && !dropped?.value && determinant < 0 ? words.flipped : "",
      eigenvectors?.value && !angles.length ? words.no_eigenvectors : "",
    ].join(" ");
    figure.describe(
      s.map((sigma, i) => formatEquation(`σ${subscript(i + 1)}`, sigma, 8)).join(", "),
    );
  };
}
