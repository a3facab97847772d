// A table, the sum of its first k layers, and what they leave.
/** @import { Figure, Heatmap, NdArray } from "../../kit/types" */
import { add, setText } from "../../kit/dom.js";
import { fill, formatNumber, formatPercent } from "../../kit/format.js";
import { createPanels, createReadouts } from "../../kit/panels.js";
import { createSlider } from "../../kit/slider.js";

/**
 * @typedef {{ view: { values: NdArray, scores: NdArray, directions: NdArray, limit: number },
 *   energy: NdArray, error: NdArray, numbers: NdArray, caption: string }} Data
 */

/** @param {HTMLElement} body @param {Figure<Data>} figure */
export default function rebuild(body, figure) {
  const { words } = figure;
  const slider = createSlider(body, figure.settings.rank, words.rank, words);
  const panels = createPanels(body, 225);
  const readouts = createReadouts(body);
  const caption = add(body, "p", { class: "figure-caption" });

  return () => {
    const { view, energy, error, numbers } = figure.data;
    const { values, scores, directions, limit } = view;
    const [terms, width] = directions.shape;
    const k =
      1 +
      slider(
        Array.from({ length: terms }, (_, i) => i + 1),
        (i) => String(i + 1),
      );

    const sum = new Float64Array(values.length);
    for (let row = 0; row < values.shape[0]; row++) {
      for (let j = 0; j < k; j++) {
        for (let column = 0; column < width; column++)
          sum[row * width + column] += scores[row * terms + j] * directions[j * width + column];
      }
    }
    /** @param {NdArray | Float64Array} entries @param {string} title @returns {Heatmap} */
    const map = (entries, title) => ({
      kind: "heatmap",
      values: Object.assign(entries, { shape: values.shape }),
      limit,
      title,
      positive: "u",
      negative: "v",
      stretch: true,
    });
    panels([
      map(values, words.table),
      map(sum, fill(words.sum, { k })),
      map(
        sum.map((entry, i) => values[i] - entry),
        words.left,
      ),
    ]);
    readouts([
      // The zero matrix has no energy, which its curves record as a share of 1 at rank 0.
      [words.energy, formatPercent(energy[0] ? NaN : energy[k], 4).text],
      [words.error, formatPercent(error[k]).text],
      [words.numbers, formatPercent(numbers[k]).text],
    ]);
    setText(caption, figure.data.caption);
    figure.describe(fill(words.corner, { k, value: formatNumber(sum[0], 7) }));
  };
}
