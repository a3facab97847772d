/** @import { NdArray, Numbers } from "./types" */

/** @param {number} exponent */
export const superscript = (exponent) =>
  [...String(exponent)].map((digit) => "⁰¹²³⁴⁵⁶⁷⁸⁹"[+digit] ?? "⁻").join("");

/** @param {number} index */
export const subscript = (index) =>
  [...String(index)].map((digit) => "₀₁₂₃₄₅₆₇₈₉"[+digit]).join("");

// The rule by which every number is displayed. core/formatting.py explains these constants.
const RELIABLE_DIGITS = 14;
const [MIN_POSITIONAL_EXPONENT, MAX_POSITIONAL_EXPONENT] = [-4, 8];
const GROUPING_EXPONENT = 4;
const LARGEST_WRITTEN_SHARE = 0.999999;
const UNDEFINED = "–";
const PLACEHOLDER = /\{\{(\w+)\}\}/g;
const EQUATION = /(?<![<>!=])=( *\([^()=]*\)|(?:\{\{\w+\}\}|[ \d+−×/√^-])*)/g;

/** Text that records whether the value it displays was rounded. */
export class FormattedNumber {
  /** @param {string} text */
  constructor(text, isRounded = false) {
    this.text = text;
    this.isRounded = isRounded;
  }

  toString() {
    return this.text;
  }
}

/** `value` to `digits` significant digits: 6.176, 50,050, 1.2×10⁻⁸. @param {number} value */
export function formatNumber(value, digits = 4) {
  if (Number.isNaN(value)) return new FormattedNumber(UNDEFINED);
  const [sign, magnitude] = [value < 0 ? "−" : "", Math.abs(value)];
  if (!magnitude || magnitude === Infinity)
    return new FormattedNumber(magnitude ? `${sign}∞` : "0");

  const [mantissa, power] = magnitude.toExponential(RELIABLE_DIGITS - 1).split("e");
  const reliable = Number(mantissa.replace(".", ""));
  const keepsIntegerPart =
    Number(`${mantissa}e${power}`) < 10 ** (MAX_POSITIONAL_EXPONENT + 1) - 0.5;
  const precision = Math.min(RELIABLE_DIGITS, Math.max(digits, keepsIntegerPart ? +power + 1 : 0));
  const unit = 10 ** (RELIABLE_DIGITS - precision);
  const significand = String(Math.round(reliable / unit));
  const isRounded = reliable % unit !== 0;

  // A carry, as from 9.9996 to 10.00, lengthens the significand.
  const exponent = +power + significand.length - precision;
  const isPositional = MIN_POSITIONAL_EXPONENT <= exponent && exponent <= MAX_POSITIONAL_EXPONENT;
  const shift = isPositional ? exponent : 0;
  const padded = "0".repeat(Math.max(0, -shift)) + significand;
  const pointIndex = Math.max(0, shift) + 1;
  const integerPart = padded.slice(0, pointIndex);
  const fraction = padded.slice(pointIndex, Math.max(0, -shift) + digits);
  const text = [
    shift < GROUPING_EXPONENT ? integerPart : integerPart.replace(/\B(?=(\d{3})+$)/g, ","),
    isRounded ? fraction : fraction.replace(/0+$/, ""),
  ]
    .filter(Boolean)
    .join(".");
  const suffix = isPositional ? "" : `×10${superscript(exponent)}`;
  return new FormattedNumber(sign + text + suffix, isRounded);
}

/**
 * `share` as a percentage, with more than `digits` digits if it would read 100%.
 * @param {number} share @returns {FormattedNumber}
 */
export function formatPercent(share, digits = 3) {
  if (Number.isNaN(share)) return new FormattedNumber(UNDEFINED);
  if (LARGEST_WRITTEN_SHARE < share && share < 1)
    return new FormattedNumber(`>${formatNumber(100 * LARGEST_WRITTEN_SHARE, 6)}%`, true);
  const { text, isRounded } = formatNumber(100 * share, digits);
  if (isRounded && /^100(\.0+)?$/.test(text)) return formatPercent(share, digits + 1);
  return new FormattedNumber(`${text}%`, isRounded);
}

/**
 * `template` with its placeholders replaced, and "≈" for each "=" before a rounded value.
 * A number whose placeholder is followed by "%" is in percent, and so is never rounded to 100.
 * @param {string} template @param {Record<string, string | number | FormattedNumber>} values
 */
export function fill(template, values) {
  /** @param {string} name */
  function formatValue(name) {
    const value = values[name];
    if (typeof value === "string") return new FormattedNumber(value);
    if (typeof value !== "number") return value;
    if (!template.includes(`{{${name}}}%`)) return formatNumber(value);
    const { text, isRounded } = formatPercent(value / 100, 4);
    return new FormattedNumber(text.replace("%", ""), isRounded);
  }
  return template
    .replace(EQUATION, (equation, /** @type {string} */ rightSide) => {
      const operands = [...rightSide.matchAll(PLACEHOLDER)].map(([, name]) => formatValue(name));
      return operands.some(({ isRounded }) => isRounded) ? `≈${rightSide}` : equation;
    })
    .replace(PLACEHOLDER, (_, name) => formatValue(name).text);
}

/** "name = 2" or "name ≈ 1.414". @param {string} name @param {number} value */
export const formatEquation = (name, value, digits = 4) =>
  fill("{{name}} = {{value}}", { name, value: formatNumber(value, digits) });

/**
 * `value`, or 0 if it is negligible beside the `scale` of its computation, as in core/roundoff.py.
 * @param {number} value @param {number} scale
 */
export const removeRoundoff = (value, scale) => (Math.abs(value) <= 1e-13 * scale ? 0 : value);

/** @param {number} value @param {number} low @param {number} high */
export const clamp = (value, low, high) => Math.min(high, Math.max(low, value));

/** Onto a grid of this spacing, without binary dust. @param {number} value @param {number} spacing */
export const snap = (value, spacing) => +(Math.round(value / spacing) * spacing).toPrecision(12);

/** The index of the stop closest to a value. @param {Numbers} stops @param {number} value */
export function nearest(stops, value) {
  let best = 0;
  for (let i = 1; i < stops.length; i++) {
    if (Math.abs(stops[i] - value) < Math.abs(stops[best] - value)) best = i;
  }
  return best;
}

/** A two-dimensional array as lists of rows. @param {NdArray} array @returns {number[][]} */
export function rows(array) {
  const [count, length] = array.shape;
  const flat = [...array];
  return Array.from({ length: count }, (_, i) => flat.slice(i * length, (i + 1) * length));
}
