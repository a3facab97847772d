// A matrix as layers that switch on and off. The setting's bits are the switches.
/** @import { Figure, Heatmap, NdArray, Panel } from "../../kit/types" */
import { add, setText } from "../../kit/dom.js";
import { fill } from "../../kit/format.js";
import { createPanels, createRaster } from "../../kit/panels.js";

/**
 * @typedef {{ A: NdArray, limit: number, grey: boolean,
 *   layers: { map: Heatmap, share: number, name: string }[],
 *   selections: { ranks: NdArray, errors: NdArray, least: NdArray } }} Stack
 */

/** @param {HTMLElement} body @param {Figure<Stack>} figure */
export default function switches(body, figure) {
  const { on } = figure.settings;
  const { words } = figure;
  const panels = createPanels(body, 180);
  const row = add(body, "div", { class: "layer-switches" });
  const caption = add(body, "p", { class: "figure-caption" });
  const tiles = figure.data.layers.map((_, i) => {
    const button = add(row, "button", { class: "layer-switch" });
    button.addEventListener("click", () => {
      on.set(on.value ^ (1 << i));
      on.commit();
    });
    return { button, raster: createRaster(button, 60), bar: add(button, "span") };
  });

  return () => {
    const { A, limit, grey, layers, selections } = figure.data;
    const isOn = (/** @type {number} */ i) => Boolean((on.value >> i) & 1);
    const sum = new Float32Array(A.length);
    layers.forEach(({ map, share, name }, i) => {
      if (isOn(i)) for (let at = 0; at < sum.length; at++) sum[at] += map.values[at];
      const { button, raster, bar } = tiles[i];
      raster.draw(map);
      bar.style.width = `${100 * share}%`;
      button.disabled = !share;
      button.setAttribute("aria-pressed", String(isOn(i) && share > 0));
      button.setAttribute("aria-label", name);
    });

    /** @param {ArrayLike<number>} entries @param {string} title @returns {Panel} */
    function view(entries, title, asPicture = grey) {
      const typed = asPicture ? new Uint8ClampedArray(entries) : new Float32Array(entries);
      const values = Object.assign(typed, { shape: A.shape });
      if (asPicture) return { kind: "picture", pixels: values, title };
      return { ...layers[0].map, values, limit, title };
    }
    const [rank, error, least] = [selections.ranks, selections.errors, selections.least].map(
      (table) => table[on.value],
    );
    const left = sum.map((entry, at) => A[at] - entry);
    panels([
      view(A, words.matrix),
      view(sum, fill(words.sum, { rank })),
      view(left, fill(words.left, { error }), false),
    ]);
    const verdict = !error ? words.whole : error > least * (1 + 1e-9) ? words.short : words.best;
    const values = { rank, error, least };
    setText(caption, error && !rank ? words.none : fill(verdict, values));
  };
}
