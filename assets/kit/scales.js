// From data to pixels, and where the ticks go.
/** @import { Axis, Mark, Numbers } from "./types" */
import { formatNumber, snap, superscript } from "./format.js";

/** The axis's own limits, or some that fit the marks. @param {Axis} axis @param {Mark[]} marks @param {"x" | "y"} name */
export function limitsOf(axis, marks, name) {
  if (axis.limits) return [...axis.limits];
  if (axis.names?.length) return [-0.6, axis.names.length - 0.4];
  let [low, high] = [Infinity, -Infinity];
  for (const mark of marks) {
    for (const values of extents(mark, name)) {
      for (let i = 0; i < values.length; i++) {
        const value = axis.log ? Math.log10(values[i]) : values[i];
        if (Number.isFinite(value)) [low, high] = [Math.min(low, value), Math.max(high, value)];
      }
    }
  }
  if (low > high) [low, high] = [0, 1];
  const flat = high - low <= 1e-9 * Math.max(Math.abs(high), axis.log ? 1 : 0);
  const pad = flat ? (axis.log ? 0.5 : Math.abs(high) / 2 || 1) : 0.06 * (high - low);
  const bars = name === "y" ? marks.filter((mark) => mark.kind === "bars") : [];
  const headroom = bars.some((mark) => mark.texts?.length) ? 2.5 : 1;
  const limits = [bars.length && !low && !axis.log ? 0 : low - pad, high + headroom * pad];
  return axis.log ? limits.map((exponent) => 10 ** exponent) : limits;
}

/** @param {Mark} mark @param {"x" | "y"} name @returns {Numbers[]} */
function extents(mark, name) {
  if (mark.kind === "bars") {
    const half = (mark.width ?? 0.7) / 2;
    if (name === "y") return [mark.y, mark.base ?? [0]];
    return [-half, half].map((side) => Array.from(mark.x, (x) => x + side));
  }
  if (mark.kind === "arrow") return [[mark[name], mark.tail?.[name === "x" ? 0 : 1] ?? 0]];
  const values = mark[name] ?? [];
  return [typeof values === "number" ? [values] : values];
}

/** @param {boolean | undefined} log @param {number[]} limits @param {number} from @param {number} to */
export function createScale(log, limits, from, to) {
  const warp = log ? Math.log10 : Number;
  const [low, high] = limits.map(warp);
  return {
    from,
    to,
    /** Far-off points are pulled in to where SVG still draws them. @param {number} value */
    pixel: (value) =>
      Math.max(-1e6, Math.min(1e6, from + ((warp(value) - low) / (high - low)) * (to - from))),
    /** @param {number} pixel */
    value(pixel) {
      const warped = low + ((pixel - from) / (to - from)) * (high - low);
      return log ? 10 ** warped : warped;
    },
  };
}
/** @typedef {ReturnType<typeof createScale>} Scale */

/**
 * About `count` round values with their text.
 * @param {Axis} axis @param {number[]} limits @param {number} count
 * @returns {{ value: number, text: string }[]}
 */
export function ticksOf(axis, limits, count) {
  if (axis.names?.length) return axis.names.map((text, value) => ({ value, text }));
  const [low, high] = [Math.min(...limits), Math.max(...limits)];
  const decades = axis.log ? Math.log10(high) - Math.log10(low) : 0;
  if (decades > 0.9) {
    const powers = multiples(
      Math.floor(Math.log10(low)),
      Math.log10(high),
      Math.ceil(decades / (count + 1)),
    );
    const plain = low > 1e-4 && high < 1e5;
    return powers
      .flatMap((power) =>
        (decades < 1.4 ? [1, 2, 5] : decades < 2.1 ? [1, 3] : [1]).map((lead) => ({
          lead,
          power,
          value: lead * 10 ** power,
        })),
      )
      .filter(({ value }) => low <= value && value <= high)
      .map(({ lead, power, value }) => ({
        value,
        text: plain
          ? formatNumber(value).text
          : `${lead > 1 ? `${lead}×` : ""}10${superscript(power)}`,
      }));
  }
  const rough = (high - low) / count;
  const unit = 10 ** Math.floor(Math.log10(rough));
  const step = unit * ([1, 2, 5].find((lead) => lead * unit * 1.3 >= rough) ?? 10);
  const values = multiples(low, high, axis.whole ? Math.max(1, step) : step);
  // One tick gives no scale.
  if (values.length < 2 && count < 5) return ticksOf(axis, limits, 5);
  return values.map((value) => ({ value, text: formatNumber(value, 12).text }));
}

/** @param {number} low @param {number} high @param {number} step */
function multiples(low, high, step) {
  const first = Math.ceil(low / step - 1e-9);
  const count = Math.floor(high / step + 1e-9) - first + 1;
  return Array.from(
    { length: Math.min(count, 50) || 0 },
    (_, i) => snap((first + i) * step, step) + 0,
  );
}
