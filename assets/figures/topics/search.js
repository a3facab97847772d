// Deerwester's table at each rank. Its terms are the buttons that make up the query.
/** @import { Figure, NdArray } from "../../kit/types" */
import { add, setText } from "../../kit/dom.js";
import { formatNumber, removeRoundoff, rows, subscript } from "../../kit/format.js";
import { createSlider } from "../../kit/slider.js";
import { createScores } from "./scores.js";

/**
 * @typedef {{ terms: string[], names: string[], titles: string[], notes: string[],
 *   shares: boolean[], ranks: { table: NdArray, cosines: NdArray, caption: string }[] }} Search
 */

/** @param {HTMLElement} body @param {Figure<Search>} figure */
export default function search(body, figure) {
  const { rank, query } = figure.settings;
  const { terms, names, titles } = figure.data;
  const slider = createSlider(body, rank, figure.words.rank);
  const panels = add(body, "div", { class: "panels" });
  const table = add(panels, "table", { class: "topics-table" });
  const header = add(add(table, "thead"), "tr");
  const corner = add(header, "th", { scope: "col" });
  for (const title of titles) add(header, "th", { scope: "col" }, title);
  const tableBody = add(table, "tbody");
  const scores = createScores(panels, figure.words);
  const caption = add(body, "p", { class: "figure-caption" });

  const chosen = () => terms.filter((term) => query.value.split(" ").includes(term));
  const lines = terms.map((term, i) => {
    const line = add(tableBody, "tr");
    const button = add(add(line, "th", { scope: "row" }), "button", {}, names[i]);
    button.addEventListener("click", () => {
      const now = chosen();
      query.set(terms.filter((other) => now.includes(other) !== (other === term)).join(" "));
      query.commit();
    });
    return { button, cells: titles.map(() => add(line, "td")) };
  });

  return () => {
    const { ranks, notes, shares } = figure.data;
    const stops = ranks.map((_, i) => i + 1);
    const at = slider(stops, (i) => String(stops[i]));
    const whole = at === ranks.length - 1;
    setText(corner, whole ? "A" : `A${subscript(at + 1)}`);
    rows(ranks[at].table).forEach((entries, i) => {
      lines[i].button.setAttribute("aria-pressed", String(chosen().includes(terms[i])));
      entries.forEach((entry, j) => {
        const [cell, role] = [lines[i].cells[j], entry < 0 ? "v" : "u"];
        const strength = 40 * Math.min(1, Math.abs(entry));
        setText(cell, formatNumber(removeRoundoff(entry, 1), Math.abs(entry) < 0.1 ? 1 : 2).text);
        cell.style.background = `color-mix(in srgb, var(--${role}) ${strength}%, transparent)`;
        cell.classList.toggle("zero", Math.abs(entry) < 0.05);
      });
    });
    const { cosines, caption: words } = ranks[at];
    scores(
      titles.map((title, j) => ({ title, note: notes[j], cosine: cosines[j], shares: shares[j] })),
    );
    setText(caption, words);
    figure.describe(`${figure.words.rank} = ${at + 1}`);
  };
}
