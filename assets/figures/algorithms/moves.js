// A recorded run of reflections and rotations, one move at a time.
/** @import { Chart, Figure, Mark, NdArray } from "../../kit/types" */
/** @import { Move } from "./tiles.js" */
import { add, patch, reducedMotion, setText, SVG } from "../../kit/dom.js";
import { clamp, formatNumber } from "../../kit/format.js";
import { createReadouts } from "../../kit/panels.js";
import { createPanel, createPlot } from "../../kit/plot.js";
import { createSlider } from "../../kit/slider.js";
import { tiles } from "./tiles.js";

/**
 * @typedef {{ caption: string, overlay: number, readouts: Record<string, string>,
 *   trail: number[][] }} Scene
 * @typedef {{ states: NdArray, strays: NdArray, settled: NdArray, moves: Move[], scenes: Scene[],
 *   largest: number, chart: Chart, overlays: Mark[][] }} Run
 */

const MOVE_MILLISECONDS = 480;
const PLAY_MILLISECONDS = 750;

/** @param {Run} run @param {number} index */
function entries({ states, strays, settled }, index) {
  const [, m, n] = states.shape;
  return Array.from({ length: m }, (_, i) =>
    Array.from({ length: n }, (_, j) => {
      const at = (index * m + i) * n + j;
      return { value: states[at], role: strays[at] ? "accent" : settled[at] ? "sigma" : "ink" };
    }),
  );
}

/** @param {HTMLElement} body @param {Figure<Run>} figure */
export default function moves(body, figure) {
  const { words, settings } = figure;
  const bar = add(body, "div", { class: "algorithms-bar" });
  const slider = createSlider(bar, settings.move, words.move, words, PLAY_MILLISECONDS);
  for (const [name, sign, step] of /** @type {const} */ ([
    ["back", "‹", -1],
    ["forward", "›", 1],
  ])) {
    const names = { "aria-label": words[name], title: words[name] };
    add(bar, "button", { class: "algorithms-step", ...names }, sign).onclick = () => {
      settings.move.set(clamp(shown + step, 0, figure.data.moves.length));
      settings.move.commit();
    };
  }
  const row = add(body, "div", { class: "panels algorithms-run" });
  const { area } = createPanel(row, 330);
  const svg = area.appendChild(document.createElementNS(SVG, "svg"));
  svg.setAttribute("role", "img");
  svg.classList.add("algorithms-tiles");
  const aside = add(row, "div", { class: "algorithms-aside" });
  const caption = add(aside, "p", { class: "figure-caption" });
  const plot = createPlot(aside, 185);
  const readouts = createReadouts(aside);
  let [shown, began, backwards, described] = [-1, -Infinity, false, ""];

  return () => {
    const run = figure.data;
    const last = run.moves.length;
    const index = slider([...run.scenes.keys()], (i) => `${i} / ${last}`);
    if (index !== shown) {
      const glides = shown >= 0 && Math.abs(index - shown) === 1 && !reducedMotion();
      [began, backwards, shown] = [glides ? performance.now() : -Infinity, index < shown, index];
    }
    const gone = Math.min(1, (performance.now() - began) / MOVE_MILLISECONDS);
    const eased = gone * gone * (3 - 2 * gone);
    const undoing = backwards && gone < 1 && index < last;
    const moment = undoing ? index + 1 : index;
    const [before, after] = [Math.max(0, moment - 1), moment].map((i) => entries(run, i));
    const { trail } = run.scenes[moment];
    const [width, height] = [area.clientWidth, area.clientHeight];
    const view = { before, after, move: run.moves[moment - 1], trail, largest: run.largest };
    svg.setAttribute("viewBox", `0 0 ${width} ${height}`);
    patch(svg, tiles(view, undoing ? 1 - eased : eased, width, height));

    const scene = run.scenes[index];
    setText(caption, scene.caption);
    plot.draw(run.chart);
    plot.overlay(run.overlays[scene.overlay]);
    readouts(Object.entries(scene.readouts));
    const matrix = entries(run, index)
      .map((cells) => cells.map(({ value }) => formatNumber(value)).join(" "))
      .join("; ");
    if (matrix !== described) svg.setAttribute("aria-label", `B: ${(described = matrix)}`);
    figure.describe(`${words.move} ${index} / ${last}`);
    if (gone < 1) figure.redraw();
  };
}
