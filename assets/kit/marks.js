// Each kind of mark as SVG shapes.
/** @import { Mark, Numbers, Shape } from "./types" */
/** @import { Scale } from "./scales.js" */
import { clamp } from "./format.js";

const DASHES = "7 5";
const DIGIT_WIDTH_EM = 0.52;
const BAR_FONT_SIZES = /** @type {const} */ ([10, 16]);

/** Outlines drawn from a dot's centre. @type {Record<string, (r: number) => string>} */
const OUTLINES = {
  circle: (r) => `m${-r} 0a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`,
  ring: (r) => OUTLINES.circle(r),
  square: (r) => `m${-0.9 * r} ${-0.9 * r}h${1.8 * r}v${1.8 * r}h${-1.8 * r}z`,
  triangle: (r) => `m0 ${-1.2 * r}l${1.15 * r} ${2 * r}h${-2.3 * r}z`,
  cross: (r) => `m${-r} ${-r}l${2 * r} ${2 * r}m0 ${-2 * r}l${-2 * r} ${2 * r}`,
};

/** @param {Mark} mark @param {Scale} X @param {Scale} Y @returns {Shape[]} */
export function shapesOf(mark, X, Y) {
  const colour = `var(--${mark.role ?? "ink"})`;

  /** @param {Numbers} x @param {Numbers} y @param {string} [outline] */
  function trace(x, y, outline) {
    let [path, joined] = ["", false];
    for (let i = 0; i < x.length; i++) {
      const [left, top] = [X.pixel(x[i]), Y.pixel(y[i])];
      const known = !Number.isNaN(left + top);
      if (known)
        path += `${joined ? "L" : "M"}${left.toFixed(1)} ${top.toFixed(1)}${outline ?? ""}`;
      joined = known && !outline;
    }
    return path;
  }

  /** @param {string | undefined} words @param {number} x @param {number} y @returns {Shape[]} */
  const text = (words, x, y, anchor = "middle", kind = "mark-text") =>
    words ? [["text", { x, y, fill: colour, "text-anchor": anchor, class: kind }, words]] : [];
  /** @param {string} d @param {number} width @param {string | undefined} dashes @returns {Shape} */
  const stroke = (d, width, dashes) => [
    "path",
    { d, fill: "none", stroke: colour, "stroke-width": width, "stroke-dasharray": dashes },
  ];

  switch (mark.kind) {
    case "line": {
      const d = trace(mark.x, mark.y);
      const line = stroke(
        d && mark.filled ? `${d}z` : d,
        mark.width ?? 2.5,
        mark.dashed ? DASHES : undefined,
      );
      if (mark.filled) Object.assign(line[1], { fill: colour, "fill-opacity": 0.14 });
      if (!mark.dotted && mark.x.length > 1) return [line];
      const outline = (mark.dashed ? OUTLINES.square : OUTLINES.circle)(mark.dashed ? 3.2 : 4);
      return [line, ["path", { d: trace(mark.x, mark.y, outline), fill: colour }]];
    }
    case "dots": {
      const shape = mark.shape ?? "circle";
      const d = trace(mark.x, mark.y, OUTLINES[shape](mark.size ?? 4.5));
      const paint =
        shape === "ring" || shape === "cross" ? stroke(d, 2.2, undefined)[1] : { d, fill: colour };
      return [["path", { ...paint, opacity: mark.opacity }]];
    }
    case "bars":
      return Array.from(mark.x).flatMap((x, i) => {
        const half = (mark.width ?? 0.7) / 2;
        const [left, right] = [X.pixel(x - half), X.pixel(x + half)];
        const [foot, top] = [Math.min(Y.from, Y.pixel(mark.base?.[i] ?? 0)), Y.pixel(mark.y[i])];
        if (Number.isNaN(top + foot)) return [];
        /** @type {Shape} */
        const bar = ["path", { d: `M${left} ${foot}V${top}H${right}V${foot}z`, fill: colour }];
        const words = mark.texts?.[i] ?? "";
        const labels = text(
          words,
          (left + right) / 2,
          Math.max(Y.to + 8, Math.min(top, foot) - 10),
        );
        // A long number is set smaller, so that it stays clear of the next bar's.
        const spacing = Math.max(right - left, X.pixel(x + 0.5) - X.pixel(x - 0.5));
        const fontSize = clamp(spacing / (DIGIT_WIDTH_EM * words.length), ...BAR_FONT_SIZES);
        for (const [, attributes] of labels) attributes.style = `font-size:${fontSize}px`;
        return [bar, ...labels];
      });
    case "rule": {
      const along = mark.along ?? 1;
      if (typeof mark.x === "number") {
        const x = X.pixel(mark.x);
        const leftward = x > (X.from + X.to) / 2;
        const y = Y.from - 10 + along * (Y.to - Y.from + 20);
        const name = text(
          mark.text,
          x + (leftward ? -5 : 5),
          y,
          leftward ? "end" : "start",
          "rule-text",
        );
        return [stroke(`M${x} ${Y.from}V${Y.to}`, 1.4, "4 4"), ...name];
      }
      const y = Y.pixel(mark.y ?? 0);
      const x = X.from + 4 + along * (X.to - X.from - 8);
      const name = text(
        mark.text,
        x,
        y + (mark.inline ? 0 : y < Y.to + 36 ? 10 : -10),
        along < 0.5 ? "start" : "end",
        "rule-text",
      );
      return [stroke(`M${X.from} ${y}H${X.to}`, 1.2, "4 4"), ...name];
    }
    case "arrow": {
      const [tailX, tailY] = mark.tail ?? [0, 0];
      const [x0, y0, x, y] = [X.pixel(tailX), Y.pixel(tailY), X.pixel(mark.x), Y.pixel(mark.y)];
      const length = Math.hypot(x - x0, y - y0);
      const [dx, dy] = length > 0.5 ? [(x - x0) / length, (y - y0) / length] : [0, 1];
      const head = Math.min(13, length);
      const [neckX, neckY, wing] = [x - head * dx, y - head * dy, 0.42 * head];
      return [
        stroke(
          `M${x0} ${y0}L${neckX} ${neckY}`,
          mark.dashed ? 1.8 : 3.2,
          mark.dashed ? "5 5" : undefined,
        ),
        [
          "path",
          {
            d: `M${x} ${y}L${neckX - wing * dy} ${neckY + wing * dx}l${2 * wing * dy} ${-2 * wing * dx}z`,
            fill: colour,
          },
        ],
        ...text(mark.text, x + (13 + 3.5 * (mark.text?.length ?? 0)) * dx, y + 17 * dy),
      ];
    }
    case "note":
      return text(mark.text, X.pixel(mark.x), Y.pixel(mark.y), mark.anchor);
  }
}

/** A sample of a mark, for the legend. @param {Mark} mark */
export function legendSymbol(mark) {
  if (mark.kind === "line") return mark.dashed ? "╍" : "━";
  if (mark.kind !== "dots") return "■";
  return { ring: "○", square: "■", triangle: "▲", cross: "✕" }[mark.shape ?? ""] ?? "●";
}
