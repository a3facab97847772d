// The pane beside the picture, and the tabs that choose what it shows.
/** @import { Figure, NdArray } from "../../kit/types" */
/** @import { Picture, Stack, View } from "./picture.js" */
/** @import { Data } from "../layers.js" */
import { add, patch, setText, SVG } from "../../kit/dom.js";
import { clamp, fill, subscript } from "../../kit/format.js";
import { parcel } from "../../kit/parcels.js";
import { createPanel } from "../../kit/plot.js";
import { createPicture, sharedPicture } from "./picture.js";
import { crop, imageOf, profile, put, residual, RESIDUAL_GAIN, singleLayer } from "./views.js";

const VIEWS = ["layer", "residual", "magnifier"];

/** A box of the picture's proportions, as large as fits. @param {HTMLElement} area */
export function createFrame(area, name = "") {
  const frame = add(add(area, "div", { class: "frame-room" }), "div", { class: "picture-frame" });
  const canvas = add(frame, "canvas", { role: "img", class: name });
  /** @param {number[]} shape @param {string} text */
  function fit([height, width], text) {
    frame.style.setProperty("--ratio", String(width / height));
    frame.classList.toggle("blocky", Math.min(height, width) < 170);
    canvas.setAttribute("aria-label", text);
  }
  return { frame, canvas, fit };
}

/** The magnifier's top, left, height and width, in the pixels on the screen. @param {Figure<Data>} figure */
export function lensBox({ data: { shape, lens }, settings }) {
  const sides = shape.map((length) => clamp(Math.round(lens), 1, length));
  const corner = [settings.y.value, settings.x.value].map((share, i) =>
    clamp(Math.round(share * shape[i] - sides[i] / 2), 0, shape[i] - sides[i]),
  );
  return [...corner, ...sides];
}

/** @param {HTMLElement} row @param {Figure<Data>} figure @param {number} height */
export function createSide(row, figure, height) {
  const { words, settings } = figure;
  const { panel, heading, area } = createPanel(row, height);
  panel.classList.add("side");
  heading.classList.add("tabs");
  if (!settings.view) add(heading, "span", { class: "panel-title" }, words.layer);
  const tabs = (settings.view ? VIEWS : []).map((view) => {
    const tab = add(heading, "button", { "data-view": view }, words[view]);
    tab.addEventListener("click", () => (settings.view.set(view), settings.view.commit()));
    return tab;
  });
  const [main, second] = [createFrame(area, "first"), createFrame(area, "second")];
  const tags = [main, second].map(({ frame }) => add(frame, "span", { class: "picture-tag" }));
  const vectors = add(main.frame, "div", { class: "vectors" });
  const plots = ["u", "v"].map((role) => {
    const svg = vectors.appendChild(document.createElementNS(SVG, "svg"));
    const viewBox = role === "u" ? "-1 0 2 1" : "0 -1 1 2";
    for (const [name, value] of Object.entries({
      viewBox,
      class: role,
      preserveAspectRatio: "none",
      "aria-hidden": "true",
    })) {
      svg.setAttribute(name, value);
    }
    return { svg, name: add(vectors, "b", { class: role }) };
  });

  /** @param {ReturnType<typeof createFrame>} frame @param {ImageData} image @param {string} text */
  function show(frame, image, text) {
    put(frame.canvas, image);
    frame.fit([image.height, image.width], text);
    setText(tags[frame === main ? 0 : 1], text);
  }

  /** @param {Picture} picture @param {number} k */
  function showLayer({ layers }, k) {
    const { counts, shape, mode } = figure.data;
    const layer = layers.slice(counts[k - 1], counts[k])[0];
    const text = layer
      ? fill(words.layer_tag, { k, channel: words[mode + layer.channel] })
      : words.no_layer;
    show(main, singleLayer(layer, shape), text);
    plots.forEach(({ svg, name }, i) => {
      patch(svg, layer ? [["path", { d: profile(i ? layer.v : layer.u, !i) }]] : []);
      setText(name, layer ? "uv"[i] + subscript(k) : "");
    });
  }

  /** At full size Python sends the spot's own pixels and layers. @param {number} k */
  function fullSizeSpot(k) {
    const { detail, mix, counts } = figure.data;
    /** @type {{ stack: Stack, original: NdArray } | undefined} */
    const spot =
      detail &&
      detail.x === settings.x.value &&
      detail.y === settings.y.value &&
      parcel(detail.parcel);
    if (!spot || !detail) return undefined;
    const picture = sharedPicture("spot", detail.parcel, () =>
      createPicture(spot.original.shape, [...mix], 0),
    );
    if (!picture.stacks) picture.add(spot.stack);
    return [imageOf(spot.original), picture.show(counts[k], figure.redraw).image];
  }

  /** @param {Picture} picture @param {View} view @param {ImageData | undefined} original @param {number} k */
  return (picture, view, original, k) => {
    const chosen = settings.view?.value ?? "layer";
    panel.dataset.view = chosen;
    tabs.forEach((tab, i) => tab.setAttribute("aria-pressed", String(VIEWS[i] === chosen)));
    if (chosen === "layer") showLayer(picture, k);
    else if (!original) show(main, singleLayer(undefined, figure.data.shape), words.arriving);
    else if (chosen === "residual")
      show(main, residual(original, view), fill(words.residual_tag, { gain: RESIDUAL_GAIN }));
    else {
      const box = lensBox(figure);
      const [before, after] = fullSizeSpot(k) ?? [
        crop({ image: original, step: 1 }, box),
        crop(view, box),
      ];
      show(main, before, words.original);
      show(second, after, fill(words.rank_tag, { k }));
    }
  };
}
