// A picture assembled from its layers, under a rank slider.
/** @import { Figure, NdArray, Setting } from "../kit/types" */
/** @import { Stack } from "./layers/picture.js" */
import { add, reducedMotion, setText } from "../kit/dom.js";
import { clamp, fill, formatNumber, formatPercent } from "../kit/format.js";
import { createReadouts } from "../kit/panels.js";
import { order, parcel } from "../kit/parcels.js";
import { createPanel } from "../kit/plot.js";
import { createSlider } from "../kit/slider.js";
import { createComparison } from "./layers/comparison.js";
import { createPicture, sharedPicture } from "./layers/picture.js";
import { createFrame, createSide } from "./layers/side.js";
import { imageOf, put } from "./layers/views.js";

const ASSEMBLY_MILLISECONDS = 4000;
/** @type {Record<string, (value: number) => string>} */
const READINGS = {
  error: (share) => formatPercent(share).text,
  psnr: (decibels) => (decibels === Infinity ? "∞" : `${formatNumber(decibels, 3)} dB`),
  energy: (share) => formatPercent(share, 4).text,
  numbers: (count) => formatNumber(count).text,
  share: (share) => formatPercent(share).text,
};

/**
 * See lessons/shared/picture_layers.py. The tables are indexed by rank.
 * @typedef {{ group: string, name: string, title: string, height: number, assemble?: boolean, play: boolean,
 *   shape: number[], mix: NdArray, mode: string, stops: NdArray, counts: NdArray,
 *   head: Stack | null, parcels: string[], original: string, lens: number,
 *   detail?: { parcel: string, x: number, y: number },
 *   tables: Record<string, NdArray> }} Data
 */

/** @param {HTMLElement} body @param {Figure<Data>} figure */
export default function layers(body, figure) {
  const { words, settings } = figure;
  const rank =
    figure.data.assemble && !reducedMotion() ? assembling(settings.rank, figure) : settings.rank;
  const row = add(body, "div", { class: "panels layers" });
  const { heading, area } = createPanel(row, figure.data.height);
  const title = add(heading, "span", { class: "panel-title centred" });
  const { frame, canvas, fit } = createFrame(area, "sum");
  const tag = add(frame, "span", { class: "picture-tag right" });
  const comparison = settings.view && createComparison(frame, figure);
  const side =
    (settings.view || figure.data.assemble) && createSide(row, figure, figure.data.height);
  const readouts = createReadouts(row);
  const slider = createSlider(body, rank, words.rank, figure.data.play ? words : undefined);
  let painted = "";

  return () => {
    const { data } = figure;
    const { counts, stops, tables } = data;
    const top = stops[stops.length - 1];
    const k = clamp(rank.value, 1, top);
    if (settings.view && rank.value > top) {
      rank.set(top);
      rank.commit();
    }

    const picture = sharedPicture(data.group, data.name, () =>
      createPicture(data.shape, [...data.mix], counts[top]),
    );
    if (data.head && !picture.stacks) picture.add(data.head);
    while (parcel(data.parcels[picture.stacks])) picture.add(parcel(data.parcels[picture.stacks]));
    // Until its layers arrive, a rank shows the highest one that has.
    let shown = k;
    while (counts[shown] > picture.layers.length) shown -= 1;
    const later = data.parcels.slice(data.head ? 1 : 0);
    const wanted = [
      data.head ? "" : later.shift(),
      data.original,
      data.detail?.parcel,
      ...later,
    ].flatMap((name) => name || []);
    // Whatever the picture lacks at this rank goes ahead of other figures' parcels.
    order(figure, wanted, shown < k);

    const nearest = slider(stops, (i) => String(stops[i]));
    if (stops[nearest] !== k) slider(stops, (i) => String(i === nearest ? k : stops[i]));
    setText(title, data.title);
    setText(
      tag,
      [shown && fill(words.rank_tag, { k: shown }), shown < k && words.arriving]
        .filter(Boolean)
        .join(" · "),
    );
    /** @type {[string, string][]} */
    const figures = Object.entries(tables).map(([name, table]) => [
      words[name],
      // An all-black picture has no energy, which its curves record as a share of 1 at rank 0.
      name === "energy" && table[0] ? formatPercent(NaN).text : READINGS[name](table[k]),
    ]);
    readouts(figures);
    const text = [
      `${data.title}, ${fill(words.rank_tag, { k })}`,
      ...figures.map((pair) => pair.join(" ")),
    ].join("; ");
    figure.describe(text);
    fit(data.shape, text);
    if (!shown) return;

    const view = picture.show(counts[shown], figure.redraw);
    const state = `${data.name} ${shown} ${view.step}`;
    if (state !== painted) put(canvas, view.image);
    painted = state;
    const pixels = parcel(data.original);
    const original = pixels && imageOf(pixels);
    if (comparison) comparison(original);
    if (side) side(picture, view, original, shown);
    const complete = picture.stacks === data.parcels.length;
    Object.assign(canvas.dataset, {
      picture: data.name,
      rank: shown,
      sharp: view.step === 1,
      complete,
    });
  };
}

/**
 * The rank, but climbing to its value from 1 when the figure opens, until it is touched.
 * @param {Setting<number>} rank @param {Figure<Data>} figure @returns {Setting<number>}
 */
function assembling(rank, figure) {
  const [start, goal] = [performance.now(), rank.value];
  let touched = false;
  return {
    get value() {
      const progress = (performance.now() - start) / ASSEMBLY_MILLISECONDS;
      if (touched || progress >= 1 || rank.value !== goal) return rank.value;
      figure.redraw();
      return Math.round(goal ** progress);
    },
    set(value) {
      touched = true;
      rank.set(value);
    },
    commit: rank.commit,
  };
}
