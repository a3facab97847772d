// The lines of lessons/shared/working.py, as elements and as words.
/** @import { Shape } from "../../kit/types" */

/**
 * @typedef {{ kind: "grid", rows: Line[][], name: string, role: string, part: string,
 *   lit: [number, number, string][], faded: number[][] }} Grid
 * @typedef {string | Grid | { kind: "over", top: Line, bottom: Line } | { kind: "root", inside: Line }
 *   | { kind: "tinted", line: Line, role: string } | { kind: "words", text: string }} Piece
 * @typedef {Piece[]} Line
 */

const RUNS = /([₀-₉ₖᵢⱼᵣ]+)|([⁰¹²³⁴-⁹⁻ᵀ]+)|(det|diag|col)|([A-Za-zÂŨα-ω]+)|(.)/gu;

/** @param {string} kind @param {string | Shape[]} content @returns {Shape} */
const span = (kind, content, style = "") => [
  "span",
  { class: kind || undefined, style: style || undefined },
  content,
];

/** Letters in italics, and indices lowered or raised. @param {string} text @returns {Shape[]} */
export function symbols(text) {
  if (/^[−\d.,]*$/.test(text)) return [span("", text)];
  return Array.from(text.matchAll(RUNS), ([run, low, high, , letters]) => [
    low ? "sub" : high ? "sup" : letters ? "i" : "span",
    {},
    run.normalize("NFKC").replace("‖", "∥"), // the font has only this double bar
  ]);
}

/** @param {Line} line @param {number[]} [entry] the entry of a product that is at work @returns {Shape[]} */
export function typeset(line, entry) {
  return line.map((piece) => {
    if (typeof piece === "string") return span("working-run", symbols(piece));
    switch (piece.kind) {
      case "over":
        return span("working-over", [
          span("", typeset(piece.top)),
          span("", typeset(piece.bottom)),
        ]);
      case "root":
        return span("working-root", [span("working-radical", ""), ...typeset(piece.inside)]);
      case "tinted":
        return span("working-tinted", typeset(piece.line), `color:var(--${piece.role})`);
      case "words":
        return span("working-words", piece.text);
      case "grid":
        return matrix(piece, entry);
    }
  });
}

/** @param {Grid} grid @param {number[]} [entry] @returns {Shape} */
function matrix({ rows, name, role, part, lit, faded }, entry = []) {
  const cells = rows.flatMap((row, i) =>
    row.map((cell, j) => {
      const [inRow, inColumn] = [i === entry[0], j === entry[1]];
      const atWork = { left: inRow, right: inColumn, product: inRow && inColumn }[part];
      const tint = atWork ? "accent" : lit.find((at) => at[0] === i && at[1] === j)?.[2];
      const dropped = faded.some((at) => at[0] === i && at[1] === j);
      const attributes = {
        class: tint ? "lit" : dropped ? "dropped" : cell[0] === "0" ? "zero" : undefined,
        style: tint && `color:var(--${tint})`,
        "data-entry": part === "product" ? `${i},${j}` : undefined,
      };
      return /** @type {Shape} */ (["span", attributes, typeset(cell)]);
    }),
  );
  const columns = `grid-template-columns:repeat(${rows[0]?.length || 1},auto)`;
  return [
    "span",
    { class: "working-grid", style: `color:var(--${role})`, "data-name": name },
    [span("working-name", symbols(name)), span(`working-cells ${part}`, cells, columns)],
  ];
}

/** The line in plain text. @param {Line} line @returns {string} */
export function spoken(line) {
  const bracketed = (/** @type {Line} */ inner) =>
    inner.length > 1 || (typeof inner[0] === "object" && inner[0].kind === "over")
      ? `(${spoken(inner)})`
      : spoken(inner);
  return line
    .map((piece) => {
      if (typeof piece === "string") return piece;
      switch (piece.kind) {
        case "over":
          return `${bracketed(piece.top)}/${bracketed(piece.bottom)}`;
        case "root":
          return `√${bracketed(piece.inside)}`;
        case "tinted":
          return spoken(piece.line);
        case "words":
          return piece.text;
        case "grid":
          return ` ${piece.name} [${piece.rows.map((row) => row.map(spoken).join(", ")).join("; ")}] `;
      }
    })
    .join("");
}
