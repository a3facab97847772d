// What stands beside the picture: its latest layer, its residual, or a magnified spot.
/** @import { View } from "./picture.js" */
/** @import { Layer } from "./sum.js" */
/** @import { NdArray } from "../../kit/types" */

export const RESIDUAL_GAIN = 2;
/** A side view has about this many pixels, however large the picture. */
const SIDE_PIXELS = 120e3;
const GREY = 128;

/** @param {HTMLCanvasElement} canvas @param {ImageData} image */
export function put(canvas, image) {
  if (canvas.width !== image.width || canvas.height !== image.height) {
    Object.assign(canvas, { width: image.width, height: image.height });
  }
  canvas.getContext("2d", { alpha: false })?.putImageData(image, 0, 0);
}

/** @param {number} height @param {number} width */
function blankImage(height, width) {
  const image = new ImageData(width, height);
  image.data.fill(255);
  return image;
}

/** @type {WeakMap<NdArray, ImageData>} */
const images = new WeakMap();

/** @param {NdArray} pixels grey or RGB */
export function imageOf(pixels) {
  let image = images.get(pixels);
  if (image) return image;
  image = blankImage(pixels.shape[0], pixels.shape[1]);
  const { data } = image;
  const next = pixels.shape.length === 3 ? 1 : 0;
  for (let to = 0, from = 0; to < data.length; to += 4, from += 1 + 2 * next) {
    data[to] = pixels[from];
    data[to + 1] = pixels[from + next];
    data[to + 2] = pixels[from + 2 * next];
  }
  images.set(pixels, image);
  return image;
}

/** A blank side view, and the step between the picture's pixels that it shows. @param {number[]} shape */
function sideImage([height, width], least = 1) {
  const step = Math.max(least, Math.round(Math.sqrt((height * width) / SIDE_PIXELS)));
  return { image: blankImage(Math.ceil(height / step), Math.ceil(width / step)), step };
}

/** The original less the picture, about mid-grey. @param {ImageData} original @param {View} view */
export function residual(original, view) {
  const { image, step } = sideImage([original.height, original.width], view.step);
  const [{ data, width, height }, whole, sum] = [image, original.data, view.image.data];
  const [skip, middle, lastRow, lastColumn] = [
    step / view.step,
    view.step >> 1,
    original.height - 1,
    original.width - 1,
  ];
  for (let i = 0, at = 0; i < height; i++) {
    const [wholeRow, sumRow] = [
      Math.min(lastRow, i * step + middle) * original.width,
      i * skip * view.image.width,
    ];
    for (let j = 0; j < width; j++, at += 4) {
      const a = 4 * (wholeRow + Math.min(lastColumn, j * step + middle));
      const b = 4 * (sumRow + j * skip);
      data[at] = GREY + RESIDUAL_GAIN * (whole[a] - sum[b]);
      data[at + 1] = GREY + RESIDUAL_GAIN * (whole[a + 1] - sum[b + 1]);
      data[at + 2] = GREY + RESIDUAL_GAIN * (whole[a + 2] - sum[b + 2]);
    }
  }
  return image;
}

/** @param {Float32Array} vector */
export const largest = (vector) => vector.reduce((most, x) => Math.max(most, Math.abs(x)), 0);

/** One layer about mid-grey, its contrast raised to fill the range. @param {Layer | undefined} layer @param {number[]} shape */
export function singleLayer(layer, shape) {
  const { image, step } = sideImage(shape);
  const { u, v } = layer ?? { u: new Float32Array(shape[0]), v: new Float32Array(shape[1]) };
  const scale = (1.5 * GREY) / (largest(u) * largest(v) || 1);
  const { data, width, height } = image;
  for (let i = 0, at = 0; i < height; i++) {
    const a = scale * u[i * step];
    for (let j = 0; j < width; j++, at += 4)
      data[at] = data[at + 1] = data[at + 2] = GREY + a * v[j * step];
  }
  return image;
}

/** A vector as an SVG path across a box from (0, −1) to (1, 1). @param {Float32Array} vector @param {boolean} upright */
export function profile(vector, upright) {
  const [count, scale] = [Math.min(vector.length, 240), largest(vector) || 1];
  const points = Array.from({ length: count + 1 }, (_, i) => {
    const value = vector[Math.min(vector.length - 1, Math.floor((i * vector.length) / count))];
    const pair = [(i / count).toFixed(3), (-value / scale).toFixed(2)];
    return upright ? pair.reverse() : pair;
  });
  return `M${points.join("L")}`;
}

/** @param {View} view @param {number[]} box top, left, height and width, in the picture's pixels */
export function crop({ image, step }, [top, left, height, width]) {
  const part = new ImageData(width, height);
  const [from, to] = [new Uint32Array(image.data.buffer), new Uint32Array(part.data.buffer)];
  for (let i = 0; i < height; i++) {
    const row = Math.floor((top + i) / step) * image.width;
    for (let j = 0; j < width; j++) to[i * width + j] = from[row + Math.floor((left + j) / step)];
  }
  return part;
}
