// A calculation in stages, under a diagram of them all. With no `stage` setting it is one sheet.
/** @import { Figure, Setting, Shape } from "../../kit/types" */
/** @import { Line } from "./typeset.js" */
import { add, onArrows, patch, setText } from "../../kit/dom.js";
import { clamp } from "../../kit/format.js";
import { spoken, symbols, typeset } from "./typeset.js";

/**
 * @typedef {{ lines: Line[], caption: string, symbol: string, verb: string, shape: number[],
 *   role: string, sums: Line[][], entry: number[] }} Sheet
 */

const PIXELS_AN_ENTRY = 6;
const SIZES = [1.3, 1.15, 1, 0.9, 0.8];

/** @param {HTMLElement} body @param {Figure<Sheet[]>} figure */
export default function sheets(body, figure) {
  const { stage } = figure.settings;
  const diagram = stage && createDiagram(body, stage, figure);
  const board = add(body, "div", { class: `working-board${stage ? " staged" : ""}` });
  const lines = add(board, "div", { class: "working-lines", "aria-hidden": "true" });
  const caption = add(body, "p", { class: "figure-caption working-caption" });
  /** @type {Sheet | undefined} */
  let shown;
  let entry = [0, 0];

  /** @param {number} row @param {number} column */
  function pointAt(row, column) {
    const sums = shown?.sums ?? [];
    if (!sums.length) return;
    entry = [clamp(row, 0, sums.length - 1), clamp(column, 0, sums[0].length - 1)];
    figure.redraw();
  }
  for (const kind of ["pointerover", "pointerdown"]) {
    board.addEventListener(kind, ({ target }) => {
      const place = /** @type {Element} */ (target).closest("[data-entry]");
      const [row, column] = place?.getAttribute("data-entry")?.split(",") ?? [];
      if (place) pointAt(+row, +column);
    });
  }
  onArrows(board, (right, up) => pointAt(entry[0] - up, entry[1] + right));
  board.tabIndex = 0;
  board.setAttribute("role", "group");

  if (stage) printEveryStage(body, figure);

  /** The largest type in which the sheet fits its board. Small matrices may go above the usual size. */
  function fit() {
    const tallest = Math.max(...figure.data.map(({ shape }) => shape[0] ?? 0));
    const room = parseFloat(getComputedStyle(board).minHeight);
    for (const size of SIZES.filter((size) => size <= 1 || tallest <= 3)) {
      lines.style.setProperty("--size", String(size));
      if (lines.offsetHeight < room) break;
    }
  }

  return () => {
    const index = stage ? Math.min(stage.value, figure.data.length - 1) : 0;
    const sheet = figure.data[index];
    const turned = sheet !== shown;
    if (turned) [shown, entry] = [sheet, sheet.entry];
    const sum = sheet.sums[entry[0]]?.[entry[1]];
    /** @type {Line[]} */
    const worked = sum ? [[{ kind: "tinted", line: sum, role: "accent" }]] : [];
    const all = [...sheet.lines.slice(0, 1), ...worked, ...sheet.lines.slice(1)];
    if (diagram) diagram(index);
    patch(lines, typesetLines(all, entry));
    if (stage && turned) fit();
    board.setAttribute("aria-label", sum ? spoken(sum) : spoken(all[all.length - 1]));
    setText(caption, sheet.caption);
    figure.describe(all.map(spoken).join(". "));
  };
}

/** @param {Line[]} lines @param {number[]} [entry] @returns {Shape[]} */
const typesetLines = (lines, entry) =>
  lines.map((line) => ["div", { class: "working-line" }, typeset(line, entry)]);

/** @param {HTMLElement} body @param {Figure<Sheet[]>} figure */
function printEveryStage(body, figure) {
  const handout = add(body, "div", { class: "in-print working-handout" });
  addEventListener("beforeprint", function fill() {
    if (!body.isConnected) return removeEventListener("beforeprint", fill);
    patch(
      handout,
      figure.data.map(({ lines, caption }) => [
        "section",
        { class: "working-lines" },
        [...typesetLines(lines), ["p", { class: "figure-caption working-caption" }, caption]],
      ]),
    );
  });
}

/** @param {HTMLElement} body @param {Setting<number>} stage @param {Figure<Sheet[]>} figure */
function createDiagram(body, stage, figure) {
  const last = () => figure.data.length - 1;
  const bar = add(body, "div", { class: "working-diagram" });
  /** @param {number} index */
  function go(index) {
    stage.set(clamp(index, 0, last()));
    stage.commit();
  }
  /** @param {string} name @param {string} sign @param {number} direction */
  function stepper(name, sign, direction) {
    const button = add(bar, "button", { class: "working-step", "aria-label": name }, sign);
    button.dataset.advance = String(direction); // a clicker presses it while presenting
    button.addEventListener("click", () => go(Math.min(stage.value, last()) + direction));
    return button;
  }
  const back = stepper(figure.words.back, "←", -1);
  const nodes = add(bar, "div", { class: "working-nodes" });
  const next = stepper(figure.words.next, "→", 1);
  nodes.addEventListener("click", ({ target }) => {
    const node = /** @type {Element} */ (target).closest("button");
    if (node) go([...nodes.children].indexOf(node));
  });
  onArrows(bar, (right) => go(Math.min(stage.value, last()) + Math.sign(right)));

  /** @param {number} index */
  return (index) => {
    back.setAttribute("aria-disabled", String(index === 0));
    next.setAttribute("aria-disabled", String(index === last()));
    patch(
      nodes,
      figure.data.map(({ symbol, verb, shape, role }, i) => {
        const [height, width] = shape.map((count) => count * PIXELS_AN_ENTRY + 1);
        const size = `height:${height}px;width:${width}px;color:var(--${role})`;
        return [
          "button",
          { "aria-current": i === index ? "step" : undefined, class: i < index ? "done" : "" },
          [
            ["span", { class: "working-block" }, shape.length ? [["span", { style: size }]] : []],
            ["span", { class: "working-name" }, symbols(symbol)],
            ["span", { class: "working-verb" }, verb],
          ],
        ];
      }),
    );
  };
}
