// The sum of a picture's first layers, kept up to date by adding or removing the fewest.

/** @typedef {{ u: Float32Array, v: Float32Array, channel: number }} Layer */

/**
 * @param {Layer[]} layers may grow as more arrive
 * @param {number} height
 * @param {number} width
 * @param {number[]} mix each channel's colour, row by row
 * @param {number} spacing layers between checkpoints
 */
export function createSum(layers, height, width, mix, spacing) {
  const size = height * width;
  const channels = mix.length === 1 ? 1 : 3;
  const planes = new Float32Array(channels * size);
  let count = 0;
  /** The sums of spacing, 2 × spacing, … layers. @type {Float32Array[]} */
  const checkpoints = [];
  /** @type {{ planes: Float32Array, count: number } | undefined} */
  let building;

  /** @param {Float32Array} target holds the sum of `from` layers @param {number} from @param {number} to */
  function move(target, from, to) {
    const changed = layers.slice(Math.min(from, to), Math.max(from, to));
    for (let c = 0; c < channels; c++) {
      const own = changed.filter(({ channel }) => channel === c);
      const plane = target.subarray(c * size, (c + 1) * size);
      const sign = Math.sign(to - from);
      while (own.length >= 4) addFour(plane, own.splice(0, 4), sign);
      for (const layer of own) addOne(plane, layer, sign);
    }
  }

  const nearestCheckpoint = (/** @type {number} */ goal) =>
    Math.min(checkpoints.length, Math.round(goal / spacing));
  const distance = (/** @type {number} */ goal) =>
    Math.min(Math.abs(goal - count), Math.abs(goal - spacing * nearestCheckpoint(goal)));

  return {
    /** The multiplications needed to reach so many layers. @param {number} goal */
    work: (goal) => size * distance(goal),

    /** Moves towards the goal by at most so many layers. True on arrival. @param {number} goal */
    approach(goal, most = Infinity) {
      if (distance(goal) < Math.abs(goal - count)) {
        const index = nearestCheckpoint(goal);
        if (index) planes.set(checkpoints[index - 1]);
        else planes.fill(0);
        count = index * spacing;
      }
      const next = count + Math.sign(goal - count) * Math.min(most, Math.abs(goal - count));
      move(planes, count, next);
      count = next;
      return count === goal;
    },

    /** Adds so many layers to the next checkpoint. False if none is left to build. @param {number} most */
    prepare(most) {
      const goal = (checkpoints.length + 1) * spacing;
      if (goal > layers.length) return false;
      building ??= {
        planes: checkpoints.at(-1)?.slice() ?? new Float32Array(planes.length),
        count: goal - spacing,
      };
      const next = Math.min(goal, building.count + most);
      move(building.planes, building.count, next);
      building.count = next;
      if (next === goal) {
        checkpoints.push(building.planes);
        building = undefined;
      }
      return true;
    },

    /** Mixes the channels into pixels. @param {ImageData} image */
    paint(image) {
      const pixels = new Int32Array(image.data.buffer);
      if (channels === 3 && mix[0] !== 1) paintMixed(pixels, planes, mix);
      else paintPlain(pixels, planes, channels === 3 ? size : 0);
    },
  };
}

/**
 * One layer on four rows at a time, since reading memory costs more than multiplying.
 * @param {Float32Array} plane @param {Layer} layer @param {number} sign
 */
function addOne(plane, { u, v }, sign) {
  const width = v.length;
  let i = 0;
  for (; i + 4 <= u.length; i += 4) {
    const [a, b, c, d] = [sign * u[i], sign * u[i + 1], sign * u[i + 2], sign * u[i + 3]];
    for (let j = 0, at = i * width; j < width; j++, at++) {
      const x = v[j];
      plane[at] += a * x;
      plane[at + width] += b * x;
      plane[at + 2 * width] += c * x;
      plane[at + 3 * width] += d * x;
    }
  }
  for (; i < u.length; i++) {
    for (let j = 0; j < width; j++) plane[i * width + j] += sign * u[i] * v[j];
  }
}

/**
 * Four layers on two rows at a time.
 * @param {Float32Array} plane @param {Layer[]} four @param {number} sign
 */
function addFour(plane, four, sign) {
  const [{ u: u0, v: v0 }, { u: u1, v: v1 }, { u: u2, v: v2 }, { u: u3, v: v3 }] = four;
  const width = v0.length;
  for (let i = 0; i < u0.length; i += 2) {
    // An odd last row is paired with itself, and adds nothing the second time.
    const k = Math.min(i + 1, u0.length - 1);
    const second = sign * (k - i);
    const a0 = sign * u0[i],
      a1 = sign * u1[i],
      a2 = sign * u2[i],
      a3 = sign * u3[i];
    const b0 = second * u0[k],
      b1 = second * u1[k],
      b2 = second * u2[k],
      b3 = second * u3[k];
    const top = i * width,
      below = k * width;
    for (let j = 0; j < width; j++) {
      const x0 = v0[j],
        x1 = v1[j],
        x2 = v2[j],
        x3 = v3[j];
      plane[top + j] += a0 * x0 + a1 * x1 + (a2 * x2 + a3 * x3);
      plane[below + j] += b0 * x0 + b1 * x1 + (b2 * x2 + b3 * x3);
    }
  }
}

/** @param {number} level */
const clip = (level) => (level < 0 ? 0 : level > 255 ? 255 : level);

/** Rounded and clipped, as the four bytes of a pixel. @param {number} r @param {number} g @param {number} b */
const pixel = (r, g, b) =>
  clip((r + 0.5) | 0) | (clip((g + 0.5) | 0) << 8) | (clip((b + 0.5) | 0) << 16) | 0xff000000;

/** @param {Int32Array} pixels @param {Float32Array} planes @param {number} next */
function paintPlain(pixels, planes, next) {
  for (let i = 0; i < pixels.length; i++) {
    pixels[i] = pixel(planes[i], planes[i + next], planes[i + 2 * next]);
  }
}

/** @param {Int32Array} pixels @param {Float32Array} planes @param {number[]} mix */
function paintMixed(pixels, planes, [r0, g0, b0, r1, g1, b1, r2, g2, b2]) {
  const size = pixels.length;
  for (let i = 0; i < size; i++) {
    const x = planes[i];
    const y = planes[i + size];
    const z = planes[i + 2 * size];
    pixels[i] = pixel(r0 * x + r1 * y + r2 * z, g0 * x + g1 * y + g2 * z, b0 * x + b1 * y + b2 * z);
  }
}
