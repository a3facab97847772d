/** @import { Chart, Mark, Pair, Shape } from "./types" */
import { add, onArrows, onDrag, patch, setText, SVG } from "./dom.js";
import { clamp, formatNumber } from "./format.js";
import { legendSymbol, shapesOf } from "./marks.js";
import { createScale, limitsOf, ticksOf } from "./scales.js";

const DIGIT_WIDTH = 7.6;

/** A titled box in a row of panels. @param {HTMLElement} parent @param {number} height */
export function createPanel(parent, height) {
  const panel = add(parent, "div", { class: "panel" });
  const heading = add(panel, "div", { class: "panel-heading" });
  const area = add(panel, "div", { class: "panel-area", style: `--height:${height}px` });
  return { panel, heading, area };
}

/** A chart that can be redrawn every frame. @param {HTMLElement} parent @param {number} height */
export function createPlot(parent, height) {
  const { panel, heading, area } = createPanel(parent, height);
  const title = add(heading, "span", { class: "panel-title" });
  const legend = add(heading, "span", { class: "legend" });
  const svg = area.appendChild(document.createElementNS(SVG, "svg"));
  svg.setAttribute("role", "img");
  patch(svg, [
    ["g", { class: "axes" }],
    ["svg", {}],
    ["svg", {}],
  ]);
  const [axesLayer, markLayer, overlayLayer] = svg.children;
  let X = createScale(false, [0, 1], 0, 1);
  let Y = X;
  let size = [0, 0];
  /** @type {Chart | undefined} */
  let shown;

  /** Drawing the same chart object again, at the same size, costs nothing. @param {Chart} chart */
  function draw(chart) {
    if (chart !== shown) {
      panel.style.flexGrow = String(chart.weight ?? 1);
      setText(title, chart.title ?? "");
      patch(legend, chart.marks.filter((mark) => mark.label).map(legendEntry));
      svg.setAttribute("aria-label", describe(chart));
    }
    const [width, tall] = [area.clientWidth, area.clientHeight];
    if (chart === shown && width === size[0] && tall === size[1]) return;
    [shown, size] = [chart, [width, tall]];

    let [xLimits, yLimits] = [
      limitsOf(chart.x, chart.marks, "x"),
      limitsOf(chart.y, chart.marks, "y"),
    ];
    const [top, bottom, right] = chart.bare ? [0, tall, width] : [6, tall - 42, width - 10];
    const yCount = Math.max(3, (bottom - top) / 48);
    const widest = Math.max(2, ...ticksOf(chart.y, yLimits, yCount).map(({ text }) => text.length));
    const left = chart.bare ? 0 : 28 + DIGIT_WIDTH * (chart.equal ? Math.max(widest, 4) : widest);
    if (chart.equal) [xLimits, yLimits] = squared([xLimits, yLimits], [right - left, bottom - top]);
    X = createScale(chart.x.log, xLimits, left, right);
    Y = createScale(chart.y.log, yLimits, bottom, top);

    svg.setAttribute("viewBox", `0 0 ${width} ${tall}`);
    const window = {
      x: left,
      y: top - 6,
      width: Math.max(1, right - left + 6),
      height: bottom - top + 8,
    };
    for (const layer of [markLayer, overlayLayer]) {
      for (const [name, value] of Object.entries(window)) layer.setAttribute(name, String(value));
      layer.setAttribute("viewBox", Object.values(window).join(" "));
    }
    const xCount = chart.equal ? (right - left) / 48 : Math.max(3, (right - left) / 70);
    patch(
      axesLayer,
      chart.bare
        ? []
        : axes(chart, ticksOf(chart.x, xLimits, xCount), ticksOf(chart.y, yLimits, yCount)),
    );
    paint(markLayer, chart.marks);
  }

  /** @param {Element} layer @param {Mark[]} marks */
  function paint(layer, marks) {
    const isBackdrop = (/** @type {Mark} */ mark) => mark.kind === "rule" && mark.inline;
    const backdrop = marks.filter(isBackdrop).flatMap((mark) => shapesOf(mark, X, Y));
    const shapes = marks.flatMap((mark) => (isBackdrop(mark) ? [] : shapesOf(mark, X, Y)));
    patch(layer, [["g", { class: "backdrop" }, textOnTop(backdrop)], ...textOnTop(shapes)]);
  }

  /** @typedef {{ value: number, text: string }[]} Ticks */
  /** @param {Chart} chart @param {Ticks} xTicks @param {Ticks} yTicks @returns {Shape[]} */
  function axes(chart, xTicks, yTicks) {
    const across = yTicks.map(({ value }) => `M${X.from} ${Y.pixel(value)}H${X.to}`);
    const upright = xTicks.map(
      ({ value }) => `M${X.pixel(value)} ${Y.from + 4}V${chart.equal ? Y.to : Y.from}`,
    );
    /** @param {number} x @param {number} y @param {string} text @returns {Shape} */
    const at = (x, y, text, more = {}) => [
      "text",
      { x, y, "text-anchor": "middle", ...more },
      text,
    ];
    return [
      ["path", { class: "grid", d: [...across, ...upright].join("") }],
      ["path", { class: "spine", d: `M${X.from} ${Y.to}V${Y.from}H${X.to}` }],
      at((X.from + X.to) / 2, Y.from + 32, chart.x.label, { class: "axis-label" }),
      at(-(Y.from + Y.to) / 2, 10, chart.y.label, {
        class: "axis-label",
        transform: "rotate(-90)",
      }),
      ...xTicks.map(({ value, text }) => {
        const furthest = size[0] - (DIGIT_WIDTH * text.length) / 2;
        return at(Math.min(X.pixel(value), furthest), Y.from + 14, text);
      }),
      ...yTicks.map(({ value, text }) =>
        at(X.from - 5, Y.pixel(value), text, { "text-anchor": "end" }),
      ),
    ];
  }

  /** Where the pointer is, in data units, kept inside the axes. @param {PointerEvent} event @returns {Pair} */
  function pointAt(event) {
    const box = area.getBoundingClientRect();
    const x = ((event.clientX - box.left) / box.width) * size[0];
    const y = ((event.clientY - box.top) / box.height) * size[1];
    return [X.value(clamp(x, X.from, X.to)), Y.value(clamp(y, Y.to, Y.from))];
  }

  /**
   * A point that is dragged, or moved by arrow keys. Call the result to put it in place.
   * @param {{ role?: string, drag(point: Pair): void, nudge(right: number, up: number): void,
   *   release?(): void }} behaviour
   */
  function handle({ role = "ink", drag, nudge, release }) {
    const knob = add(area, "button", { class: "handle", style: `color:var(--${role})` });
    onDrag(knob, (event, first) => first || drag(pointAt(event)), release);
    onArrows(knob, nudge, release);
    /** @param {number[] | null} point null hides it @param {string} name with its current value */
    return (point, name = "") => {
      knob.hidden = !point;
      if (!point) return;
      knob.style.left = `${(100 * clamp(X.pixel(point[0]), X.from, X.to)) / size[0]}%`;
      knob.style.top = `${(100 * clamp(Y.pixel(point[1]), Y.to, Y.from)) / size[1]}%`;
      knob.setAttribute("aria-label", name);
    };
  }

  /** Marks that move over a chart that stays. @param {Mark[]} marks */
  const overlay = (marks) => paint(overlayLayer, marks);
  return { panel, area, draw, overlay, pointAt, handle };
}
/** @typedef {ReturnType<typeof createPlot>} Plot */

/** @param {Shape[]} shapes @returns {Shape[]} */
const textOnTop = (shapes) => [
  ["g", {}, shapes.filter(([tag]) => tag !== "text")],
  ["g", {}, shapes.filter(([tag]) => tag === "text")],
];

/** Widens one range so that a unit is as long on both axes. @param {number[][]} limits @param {number[]} pixels */
function squared(limits, pixels) {
  const unit = Math.max(...limits.map(([low, high], i) => (high - low) / Math.max(1, pixels[i])));
  return limits.map(([low, high], i) =>
    [-1, 1].map((side) => (low + high + side * unit * Math.max(1, pixels[i])) / 2),
  );
}

/** @param {Mark} mark @returns {Shape} */
const legendEntry = (mark) => [
  "span",
  { style: `color:var(--${mark.role === "faint" ? "muted" : (mark.role ?? "ink")})` },
  `${legendSymbol(mark)}\u00a0${mark.label}`,
];

/** The chart in words and numbers. @param {Chart} chart */
function describe(chart) {
  const series = chart.marks.flatMap((mark) => {
    if (mark.kind === "arrow")
      return mark.text
        ? [`${mark.text} (${formatNumber(mark.x, 3)}, ${formatNumber(mark.y, 3)})`]
        : [];
    if (mark.kind === "note" || mark.kind === "rule") return mark.text ? [mark.text] : [];
    if (chart.equal || chart.bare) return mark.label ? [mark.label] : [];
    const known = Array.from(mark.y).filter(Number.isFinite);
    const few = known.length <= 6 ? known : [known[0], known[known.length - 1]];
    return [
      `${mark.label ?? ""} ${few.map((y) => formatNumber(y, 3)).join(known.length <= 6 ? ", " : " … ")}`,
    ];
  });
  return [chart.title, !chart.bare && `${chart.y.label} / ${chart.x.label}`, ...series.slice(0, 12)]
    .filter(Boolean)
    .join("; ");
}
