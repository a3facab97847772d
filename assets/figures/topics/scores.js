// Documents, each with a bar for its cosine with the query.
/** @import { Shape } from "../../kit/types" */
import { add, patch } from "../../kit/dom.js";
import { formatNumber, removeRoundoff } from "../../kit/format.js";

/** @typedef {{ title: string, note: string, cosine: number, shares: boolean }} Score */

/** Call the result with the rows. @param {HTMLElement} parent @param {Record<string, string>} words */
export function createScores(parent, words) {
  const panel = add(parent, "div", { class: "topics-scores" });
  const heading = add(panel, "div", { class: "panel-heading" });
  add(heading, "span", { class: "panel-title" }, words.cosine);
  add(heading, "span", { style: "color:var(--muted)" }, `□ ${words.shares}`);
  add(heading, "span", { style: "color:var(--accent)" }, `■ ${words.shares_none}`);
  const list = add(panel, "ol");

  /** @param {Score} score @returns {Shape} */
  const row = ({ title, note, cosine, shares }) => [
    "li",
    { class: shares ? "shares" : undefined },
    [
      [
        "span",
        { class: "topics-name" },
        [
          ["b", {}, title],
          ["span", {}, ` ${note}`],
        ],
      ],
      [
        "span",
        { class: "topics-track" },
        [
          [
            "i",
            { style: `left:${25 + 75 * Math.min(0, cosine)}%;width:${75 * Math.abs(cosine)}%` },
          ],
        ],
      ],
      [
        "span",
        { class: "topics-cosine" },
        formatNumber(removeRoundoff(cosine, 1), Math.abs(cosine) < 0.1 ? 2 : 3).text,
      ],
    ],
  ];
  /** @param {Score[]} scores */
  return (scores) => patch(list, scores.map(row));
}
