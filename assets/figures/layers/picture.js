// A picture at any rank within a frame: sharp if that is cheap, or else coarse first.
/** @import { Layer } from "./sum.js" */
/** @import { NdArray } from "../../kit/types" */
import { openLesson } from "../../kit/store.js";
import { createSum } from "./sum.js";

const COARSE = 4;
/** About 8 ms of multiplications. */
const SLICE = 10e6;
const CHECKPOINTS = 16;

/** See core/pictures/stack.py. @typedef {{ u: NdArray, v: NdArray, gain: NdArray, channel: NdArray }} Stack */
/** @typedef {{ image: ImageData, step: number }} View one pixel of the image is `step` of the picture's */

/** @param {Stack} stack @param {number} step @returns {Layer[]} */
function layersOf({ u, v, gain, channel }, step) {
  /** @param {NdArray} vectors @param {number} row @param {number} scale */
  function sampled(vectors, row, scale) {
    const length = vectors.shape[1];
    const kept = new Float32Array(Math.ceil(length / step));
    for (let i = 0; i < kept.length; i++)
      kept[i] = scale * vectors[row * length + Math.min(length - 1, i * step + (step >> 1))];
    return kept;
  }
  return Array.from(gain, (scale, i) => ({
    u: sampled(u, i, scale),
    v: sampled(v, i, 1),
    channel: channel[i],
  }));
}

/** @param {number[]} shape @param {number[]} mix @param {number} total layers, once all have arrived */
export function createPicture([height, width], mix, total) {
  // Whole groups of four layers a channel are the quickest to add.
  const inTwelves = (/** @type {number} */ layers) => 12 * Math.max(1, Math.round(layers / 12));
  const slice = inTwelves(SLICE / (height * width));
  const [sharp, coarse] = [1, COARSE].map((step) => {
    /** @type {Layer[]} */
    const layers = [];
    const [rows, columns] = [Math.ceil(height / step), Math.ceil(width / step)];
    const sum = createSum(
      layers,
      rows,
      columns,
      mix,
      Math.max(2 * slice, inTwelves(total / CHECKPOINTS)),
    );
    return { step, layers, sum, image: new ImageData(columns, rows), painted: -1 };
  });
  /** Who is waiting for a sharp picture. @type {Set<() => void>} */
  const waiting = new Set();
  let lesson = openLesson();
  let goal = 0;
  let asked = 0;
  let timer = 0;
  let prepared = false;

  function sharpen() {
    if (!sharp.sum.approach(goal, 2 * slice)) return void setTimeout(sharpen);
    const listeners = [...waiting];
    waiting.clear();
    for (const listener of listeners) listener();
  }

  function prepare() {
    if (openLesson() !== lesson) return void (timer = 0);
    const busy = waiting.size > 0 || performance.now() - asked < 120;
    const more = busy || coarse.sum.prepare(slice * COARSE ** 2) || sharp.sum.prepare(slice);
    prepared = !more;
    timer = more ? setTimeout(prepare, busy ? 60 : 0) : 0;
  }

  return {
    layers: sharp.layers,
    /** How many stacks have been added. */
    stacks: 0,

    /** @param {Stack} stack the layers that follow those already here */
    add(stack) {
      this.stacks += 1;
      for (const { layers, step } of [sharp, coarse]) layers.push(...layersOf(stack, step));
      prepared = false;
    },

    /** The sum of so many layers. @param {number} count @param {() => void} onSharp @returns {View} */
    show(count, onSharp) {
      // Checkpoints are left unfinished while another lesson is open.
      lesson = openLesson();
      if (!prepared) timer ||= setTimeout(prepare, 60);
      if (count !== goal) asked = performance.now();
      // With nothing on the screen yet, there is no drag to keep up with.
      const patience = sharp.painted < 0 ? 8 * SLICE : SLICE / 2;
      const view = sharp.sum.work(count) <= patience ? sharp : coarse;
      goal = count;
      if (view === coarse) {
        if (!waiting.size) setTimeout(sharpen);
        waiting.add(onSharp);
      }
      view.sum.approach(count);
      if (view.painted !== count) view.sum.paint(view.image);
      view.painted = count;
      return view;
    },

    stopPreparing: () => clearTimeout(timer),
  };
}
/** @typedef {ReturnType<typeof createPicture>} Picture */

/** @type {Map<string, { name: string, picture: Picture }>} */
const latest = new Map();

/**
 * Figures that show the same picture share its sums.
 * @param {string} group keeps only its latest picture, since checkpoints are large
 * @param {string} name
 * @param {() => Picture} create
 */
export function sharedPicture(group, name, create) {
  const kept = latest.get(group);
  if (kept?.name === name) return kept.picture;
  kept?.picture.stopPreparing();
  const picture = create();
  latest.set(group, { name, picture });
  return picture;
}
