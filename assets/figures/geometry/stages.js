// Vᵀ, then Σ, then U, a little at a time.
/** @import { Cells, Figure, NdArray } from "../../kit/types" */
import { add } from "../../kit/dom.js";
import { rows } from "../../kit/format.js";
import { createCells } from "../../kit/panels.js";
import { createPlot } from "../../kit/plot.js";
import { createSlider } from "../../kit/slider.js";
import { apply, arrow, ghost, IDENTITY, lineAt, plane, scene, withRoom } from "./plane.js";

/**
 * @typedef {{ stops: NdArray, maps: NdArray[], Vt: NdArray, reach: number, longest: number,
 *   mirror: number | null, factors: Cells[], captions: string[] }} Stages
 */

const NAMES = [
  ["v₁", "v₂"],
  ["e₁", "e₂"],
  ["σ₁e₁", "σ₂e₂"],
  ["σ₁u₁", "σ₂u₂"],
];
const ROLES = ["v", "v", "sigma", "u"];
const APPLIED = ["–", "Vᵀ", "ΣVᵀ", "UΣVᵀ"];

/** @param {HTMLElement} body @param {Figure<Stages>} figure */
export default function stages(body, figure) {
  const slider = createSlider(body, figure.settings.stage, figure.words.stage, figure.words);
  const row = add(body, "div", { class: "panels" });
  const plot = createPlot(row, 340);
  const product = add(row, "div", { class: "geometry-factors" });
  const factors = [0, 1, 2].map(() => createCells(product));
  const caption = add(product, "p", { class: "figure-caption" });

  return () => {
    const { stops, maps, Vt, reach, longest, mirror, captions } = figure.data;
    const at = slider(stops, (i) =>
      Number.isInteger(stops[i]) ? APPLIED[stops[i]] : `→ ${APPLIED[Math.ceil(stops[i])]}`,
    );
    const [M, stage] = [rows(maps[at]), Math.ceil(stops[at])];
    const earlier = stage ? rows(maps[[...stops].indexOf(stage - 1)]) : IDENTITY;
    const arrows = rows(Vt).map((v, i) =>
      arrow(apply(M, v), ROLES[stage], NAMES[stops[at]]?.[i] ?? ""),
    );
    const fold =
      stage === 3 && mirror !== null ? [lineAt(mirror, reach, "u", figure.words.mirror)] : [];
    const marks = [ghost(earlier), ...scene(M), ...fold, ...arrows];
    plot.draw(withRoom(plane(figure.words.title, "x", reach, marks), plot, longest));
    figure.data.factors.forEach((cells, i) => {
      const lit =
        i === 3 - stage
          ? [
              [0, 0],
              [0, 1],
              [1, 0],
              [1, 1],
            ]
          : [];
      factors[i].draw({ ...cells, lit: lit.map(([r, c]) => [r, c, cells.role ?? "ink"]) });
    });
    caption.textContent = captions[stage];
  };
}
