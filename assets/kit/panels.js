// Rows of charts, pictures, heat maps and matrices, and the readouts under them.
/** @import { Cells, Heatmap, Panel, Picture, Shape } from "./types" */
import { add, patch } from "./dom.js";
import { createPanel, createPlot } from "./plot.js";

/** Call the result with the panels to show. @param {HTMLElement} parent @param {number} height */
export function createPanels(parent, height) {
  const row = add(parent, "div", { class: "panels" });
  /** @type {{ panel: HTMLElement, draw(panel: any): void }[]} */
  let views = [];
  let kinds = "";
  /** @param {Panel[]} panels */
  return (panels) => {
    const wanted = panels.map(({ kind = "chart" }) => kind);
    if (wanted.join() !== kinds) {
      kinds = wanted.join();
      row.replaceChildren();
      views = wanted.map((kind) => VIEWS[kind](row, height));
    }
    panels.forEach(({ weight = 1 }, i) => (views[i].panel.style.flexGrow = String(weight)));
    panels.forEach((panel, i) => views[i].draw(panel));
  };
}

/** Call the result with names and their values. @param {HTMLElement} parent */
export function createReadouts(parent) {
  const list = add(parent, "dl", { class: "readouts" });
  /** @param {[name: string, value: string, role?: string][]} readouts */
  return (readouts) =>
    patch(
      list,
      readouts.map(([name, value, role = "ink"]) => [
        "div",
        {},
        [
          ["dt", {}, name],
          ["dd", { style: `color:var(--${role})` }, value],
        ],
      ]),
    );
}

/** @param {HTMLElement} parent @param {number} height */
export function createRaster(parent, height) {
  const { panel, heading, area } = createPanel(parent, height);
  const canvas = add(area, "canvas", { role: "img" });
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));

  /** @param {Picture | Heatmap} raster */
  function draw(raster) {
    const [rows, columns] = (raster.kind === "picture" ? raster.pixels : raster.values).shape;
    if (canvas.width !== columns || canvas.height !== rows)
      Object.assign(canvas, { width: columns, height: rows });
    const image = context.createImageData(columns, rows);
    if (raster.kind === "picture") copyPixels(raster, image.data);
    else shade(raster, image.data, canvas);
    context.putImageData(image, 0, 0);
    canvas.style.imageRendering = Math.max(rows, columns) < height * 0.75 ? "pixelated" : "auto";
    canvas.style.objectFit = raster.kind === "heatmap" && raster.stretch ? "fill" : "contain";
    canvas.setAttribute("aria-label", `${raster.title} (${rows} × ${columns})`);
    patch(heading, [["span", { class: "panel-title centred" }, raster.title]]);
  }
  return { panel, area, canvas, draw };
}

/** @param {Picture} picture @param {Uint8ClampedArray} target */
function copyPixels({ pixels }, target) {
  const next = pixels.shape.length === 3 ? 1 : 0;
  for (let to = 0, from = 0; to < target.length; to += 4, from += 1 + 2 * next) {
    target[to] = pixels[from];
    target[to + 1] = pixels[from + next];
    target[to + 2] = pixels[from + 2 * next];
    target[to + 3] = 255;
  }
}

/** Each lookup recalculates styles, so the answers last until the drawing ends. @type {Map<string, number[]>} */
const roleColours = new Map();

/** @param {string} role @param {HTMLElement} probe */
function colourOf(role, probe) {
  const known = roleColours.get(role);
  if (known) return known;
  probe.style.color = `var(--${role})`;
  const colour = (getComputedStyle(probe).color.match(/[\d.]+/g) ?? []).map(Number);
  roleColours.set(role, colour);
  queueMicrotask(() => roleColours.clear());
  return colour;
}

/** @param {Heatmap} map @param {Uint8ClampedArray} target @param {HTMLElement} probe */
function shade(map, target, probe) {
  const [positive, negative, blank, missing] = [map.positive, map.negative, "faint", "muted"].map(
    (role) => colourOf(role, probe),
  );
  for (let i = 0; i < map.values.length; i++) {
    const value = map.values[i];
    const colour = Number.isNaN(value) ? missing : value > 0 ? positive : negative;
    const strength = Number.isNaN(value) ? 0.6 : Math.min(1, Math.abs(value) / (map.limit || 1));
    const tint = Math.sqrt(strength);
    for (let c = 0; c < 3; c++) target[4 * i + c] = blank[c] + tint * (colour[c] - blank[c]);
    target[4 * i + 3] = 90 + 165 * strength;
  }
}

/** @param {HTMLElement} parent */
export function createCells(parent) {
  const panel = add(parent, "div", { class: "panel cells", tabindex: "0" });

  /** @param {Cells} cells */
  function draw(cells) {
    const { rows, title, role = "ink", lit = [], row_names = [], column_names = [] } = cells;
    panel.style.setProperty("--entry-width", `${cells.entry_width ?? 0}ch`);
    /** @param {string} scope @returns {(name: string) => Shape} */
    const heading = (scope) => (name) => [
      name ? "th" : "td",
      { scope: name ? scope : undefined },
      name,
    ];
    /** @type {Shape[]} */
    const body = rows.map((row, i) => [
      "tr",
      {},
      [
        ...row_names.slice(i, i + 1).map(heading("row")),
        ...row.map((text, j) => {
          const tint = lit.find(([row, column]) => row === i && column === j)?.[2];
          const kind = tint ? "lit" : text === "0" ? "zero" : undefined;
          return /** @type {Shape} */ ([
            "td",
            { class: kind, style: tint && `color:var(--${tint})` },
            text,
          ]);
        }),
      ],
    ]);
    if (column_names.length)
      body.unshift([
        "tr",
        {},
        [...(row_names.length ? [""] : []), ...column_names].map(heading("col")),
      ]);
    const kind = row_names.length || column_names.length ? "listing" : "matrix";
    patch(panel, [
      ["div", { class: "panel-title centred", style: `color:var(--${role})` }, title],
      ["table", { class: kind, style: `color:var(--${role})` }, [["tbody", {}, body]]],
    ]);
  }
  return { panel, draw };
}

const VIEWS = {
  chart: createPlot,
  picture: createRaster,
  heatmap: createRaster,
  cells: createCells,
};
