// A matrix as tiles. During a move, what is cleared flies into the entry that absorbs it.
/** @import { Shape } from "../../kit/types" */
import { formatNumber } from "../../kit/format.js";

/**
 * @typedef {{ purpose: string, side: string, lines: number[], pivot: number[] | null,
 *   cleared: number[][] }} Move
 * @typedef {{ value: number, role: string }} Entry
 * @typedef {{ before: Entry[][], after: Entry[][], move?: Move, trail: number[][],
 *   largest: number }} Moment
 */

const MARGIN = 22;
const GAP = 5;

/** Small entries have fewer digits, so that they fit their tiles. @param {number} value */
function formatEntry(value) {
  const magnitude = Math.abs(value);
  return formatNumber(value, magnitude < 0.01 ? 1 : magnitude < 1 ? 2 : 3).text;
}

/** @param {number[]} from @param {number[]} to @param {number} t */
const between = (from, to, t) => from.map((x, i) => x + t * (to[i] - x));

/**
 * @param {Moment} moment
 * @param {number} t how far the move has gone, from 0 to 1
 * @param {number} width
 * @param {number} height
 * @returns {Shape[]}
 */
export function tiles({ before, after, move, trail, largest }, t, width, height) {
  const [m, n] = [after.length, after[0].length];
  const w = Math.min(88, (width - MARGIN - 6) / n);
  const h = Math.min(66, (height - MARGIN - 6) / m);
  const [left, top] = [(width + MARGIN - 6 - n * w) / 2, (height + MARGIN - 6 - m * h) / 2];
  const side = move?.side === "columns" ? "var(--v)" : "var(--u)";

  /** @param {number[]} place @param {Shape[]} shapes @returns {Shape} */
  const at = ([i, j], shapes, scale = 1, opacity = 1) => [
    "g",
    {
      transform: `translate(${left + (j + 0.5) * w} ${top + (i + 0.5) * h}) scale(${scale})`,
      opacity,
    },
    shapes,
  ];
  /** @param {Shape[1]} paint @returns {Shape} */
  const box = (paint) => [
    "rect",
    { x: (GAP - w) / 2, y: (GAP - h) / 2, width: w - GAP, height: h - GAP, rx: 8, ...paint },
  ];
  /** @param {string} text @param {string} fill @returns {Shape} */
  const words = (text, fill) => [
    "text",
    { fill, "font-size": Math.min(19, h / 2.3, (1.6 * w) / Math.max(5.5, text.length)) },
    text,
  ];
  /** @param {Entry} entry @returns {Shape[]} */
  function tile({ value, role }) {
    const solid = role !== "ink";
    const tint = solid ? 100 : 8 + 34 * Math.sqrt(Math.abs(value) / largest);
    const hue = solid ? role : "exact";
    return [
      box({ fill: `color-mix(in srgb, var(--${hue}) ${tint.toFixed(0)}%, var(--paper))` }),
      words(formatEntry(value), solid ? "var(--paper)" : "var(--ink)"),
    ];
  }

  /** The rows or columns being mixed. @returns {Shape[]} */
  function bands() {
    if (!move?.lines.length) return [];
    const [first, last] = [Math.min(...move.lines), Math.max(...move.lines)];
    const together = last - first + 1 === move.lines.length;
    const runs = together ? [[first, move.lines.length]] : move.lines.map((line) => [line, 1]);
    const sign = move.purpose === "reflect" ? "H" : "G";
    return runs.flatMap(([start, count]) => {
      const rows = move.side === "rows";
      const [x, y] = rows ? [left - MARGIN, top + start * h] : [left + start * w, top - MARGIN];
      const [across, down] = rows ? [n * w + MARGIN, count * h] : [count * w, m * h + MARGIN];
      const label = rows ? { x: x + 12, y: y + down / 2 } : { x: x + across / 2, y: y + 12 };
      const paint = { fill: side, "fill-opacity": 0.09, stroke: side, "stroke-width": 2 };
      return [
        ["rect", { x, y, width: across, height: down, rx: 10, ...paint }],
        ["text", { ...label, fill: side, "font-size": 16 }, sign],
      ];
    });
  }

  /** @type {Shape[][]} */
  const [ground, resting, flying] = [[], [], []];
  /** @param {number[][]} places @param {number} i @param {number} j */
  const among = (places, i, j) => places.some(([row, column]) => row === i && column === j);
  after.forEach((row, i) =>
    row.forEach((now, j) => {
      const [was, here] = [before[i][j], [i, j]];
      if (move && among(move.cleared, i, j)) {
        const colour = move.lines.length ? side : "var(--sigma)";
        const ring = box({ fill: "var(--paper)", stroke: colour, "stroke-width": 2 });
        ground.push(at(here, [ring, words("0", colour)], 1, t));
      } else if (among(trail, i, j)) {
        const dashes = { stroke: "var(--accent)", "stroke-dasharray": "3 4", opacity: 0.7 };
        ground.push(at(here, [box({ fill: "none", ...dashes }), words("0", "var(--muted)")]));
      } else if (!now.value || !was.value) {
        ground.push(at(here, [words("0", "var(--muted)")], 0.8, 0.55));
      }
      if (now.value && was.value) {
        const absorbs = move?.pivot && among([move.pivot], i, j);
        const swell = absorbs ? 0.18 * Math.sin(Math.PI * t ** 2) : 0;
        resting.push(at(here, tile(t < 0.5 ? was : now), 1 + swell));
      } else if (was.value && t < 1) {
        flying.push(at(between(here, move?.pivot ?? here, t), tile(was), 1 - t / 2, 1 - t ** 3));
      } else if (now.value) {
        // A rotation leaks into a zero from the other line of its pair.
        const pair = move?.lines.length === 2 ? move.lines[0] + move.lines[1] : undefined;
        const source = !pair ? here : move?.side === "rows" ? [pair - i, j] : [i, pair - j];
        flying.push(at(between(source, here, t), tile(now), (1 + t) / 2, Math.min(1, 2 * t)));
      }
    }),
  );
  return [bands(), ground, flying, resting].map((layer) => ["g", {}, layer]);
}
