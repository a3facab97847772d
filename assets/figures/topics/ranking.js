// The documents nearest to a query, at each rank.
/** @import { Figure } from "../../kit/types" */
/** @import { Score } from "./scores.js" */
import { add, setText } from "../../kit/dom.js";
import { createSlider } from "../../kit/slider.js";
import { createScores } from "./scores.js";

/**
 * @param {HTMLElement} body
 * @param {Figure<{ stops: number[], scores: Score[][], caption: string }>} figure
 */
export default function ranking(body, figure) {
  const slider = createSlider(body, figure.settings.rank, figure.words.rank);
  const scores = createScores(body, figure.words);
  const caption = add(body, "p", { class: "figure-caption" });
  return () => {
    const { stops } = figure.data;
    const at = slider(stops, (i) => String(stops[i]));
    scores(figure.data.scores[at]);
    setText(caption, figure.data.caption);
    figure.describe(`${figure.words.rank} = ${stops[at]}`);
  };
}
