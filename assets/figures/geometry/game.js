// Turn a perpendicular pair until its images are perpendicular too.
/** @import { Figure, Mark, NdArray } from "../../kit/types" */
import { add } from "../../kit/dom.js";
import { clamp, fill, formatNumber, nearest, rows } from "../../kit/format.js";
import { createPlot } from "../../kit/plot.js";
import { arrow, ghost, IDENTITY, plane, withRoom } from "./plane.js";

/**
 * @typedef {{ A: NdArray, s: NdArray, reach: number, longest: number,
 *   sweep: { turns: NdArray, pairs: NdArray, images: NdArray, between: NdArray, square: NdArray } }} Game
 */

/** The little square that marks a right angle. @param {number[][]} pair @param {number} size @param {string} role @returns {Mark} */
function corner(pair, size, role) {
  const [p, q] = pair.map(([x, y]) => [x, y].map((entry) => (size * entry) / Math.hypot(x, y)));
  return {
    kind: "line",
    x: [p[0], p[0] + q[0], q[0]],
    y: [p[1], p[1] + q[1], q[1]],
    role,
    width: 2,
  };
}

/** @param {HTMLElement} body @param {Figure<Game>} figure */
export default function game(body, figure) {
  const { turn } = figure.settings;
  const { words } = figure;
  const row = add(body, "div", { class: "panels" });
  const [before, after, history] = [0, 1, 2].map(() => createPlot(row, 300));
  const caption = add(body, "p", { class: "figure-caption" });
  const place = before.handle({
    role: "v",
    drag: ([x, y]) =>
      turn.set(y >= 0 ? Math.round((Math.atan2(y, x) * 180) / Math.PI) : x > 0 ? 0 : 180),
    nudge: (right, up) => turn.set(clamp(turn.value + up - right, 0, 180)),
    release: turn.commit,
  });
  /** The turns that the learner has tried with this matrix. @type {Set<number>} */
  const tried = new Set();
  /** @type {Game | undefined} */
  let played;

  return () => {
    const { A, s, reach, longest, sweep } = figure.data;
    if (played !== figure.data) tried.clear();
    played = figure.data;
    const at = nearest(sweep.turns, turn.value);
    tried.add(at);
    const pairAt = (/** @type {NdArray} */ pairs) =>
      [0, 2].map((i) => [pairs[4 * at + i], pairs[4 * at + i + 1]]);
    const [pair, images, found] = [pairAt(sweep.pairs), pairAt(sweep.images), sweep.square[at]];
    const [names, imageNames] = found
      ? [
          ["v₁", "v₂"],
          ["σ₁u₁", "σ₂u₂"],
        ]
      : [
          ["p", "q"],
          ["Ap", "Aq"],
        ];
    const lengths = images.map(([x, y]) => Math.hypot(x, y));
    const isSwapped = found && lengths[0] < lengths[1] * (1 - 1e-9);
    // The singular values have none of the roundoff that a short image has.
    if (found) lengths.splice(0, 2, ...s);
    if (isSwapped) for (const list of [names, imageNames, lengths]) list.reverse();

    const inputs = pair.map((tip, i) => arrow(tip, "v", names[i]));
    before.draw(
      plane(words.before, "x", 1.4, [ghost(IDENTITY), corner(pair, 0.16, "v"), ...inputs]),
    );
    const outputs = images.map((tip, i) => arrow(tip, found ? "u" : "ink", imageNames[i]));
    const marks = [ghost(rows(A)), ...(found ? [corner(images, reach / 10, "u")] : []), ...outputs];
    after.draw(withRoom(plane(words.after, "y", reach, marks), after, longest));
    history.draw({
      title: words.history,
      x: { label: words.turn_axis, limits: [-4, 184] },
      y: { label: words.between, limits: [-4, 184] },
      marks: [
        { kind: "rule", y: 90, text: "90°", role: "u" },
        {
          kind: "dots",
          x: [...tried].map((i) => sweep.turns[i]),
          y: [...tried].map((i) => sweep.between[i]),
          role: "muted",
          size: 2.5,
        },
        {
          kind: "dots",
          x: [sweep.turns[at]],
          y: [sweep.between[at]],
          role: found ? "u" : "ink",
          size: 6,
        },
      ],
    });
    const sentence = fill(
      !found ? words.searching : lengths.includes(0) ? words.collapsed : words.found,
      {
        angle: sweep.between[at],
        first: formatNumber(lengths[0], 3),
        second: formatNumber(lengths[1], 3),
      },
    );
    caption.textContent = sentence;
    place(pair[0], fill(words.handle, { turn: sweep.turns[at] }));
  };
}
