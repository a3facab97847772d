// Large data that follows the first paint, a piece at a time, and is never sent twice.
import { addSender, sendIfNeeded } from "./line.js";

const KEPT_BYTES = 120e6;

/** Least recently used first. @type {Map<string, { data: any, bytes: number }>} */
const arrived = new Map();
/** @type {Map<object, { names: string[], urgent: boolean, onArrival: () => void }>} */
const orders = new Map();

/** The data of a parcel, if it is here yet. @param {string} name */
export const parcel = (name) => arrived.get(name)?.data;

/**
 * Fetches these parcels in order, in place of any that the figure ordered before.
 * @param {{ redraw(): void }} figure redrawn as each arrives
 * @param {string[]} names
 * @param {boolean} [urgent] ahead of the rest, for a figure that is on the screen
 */
export function order(figure, names, urgent = false) {
  orders.set(figure, { names, urgent, onArrival: figure.redraw });
  for (const name of names) {
    const kept = arrived.get(name);
    if (kept && arrived.delete(name)) arrived.set(name, kept);
  }
  if (next()) sendIfNeeded();
}

/** @param {object} figure */
export function cancelOrder(figure) {
  orders.delete(figure);
}

/** @param {string} name @param {any} data @param {number} bytes */
export function deliver(name, data, bytes) {
  if (data === null) {
    // No longer on offer. A figure that still wants it will order it again.
    for (const placed of orders.values())
      placed.names = placed.names.filter((other) => other !== name);
    return;
  }
  arrived.set(name, { data, bytes });
  let total = [...arrived.values()].reduce((sum, kept) => sum + kept.bytes, 0);
  for (const [oldest, kept] of arrived) {
    if (total <= KEPT_BYTES) break;
    if (ordered().includes(oldest)) continue;
    arrived.delete(oldest);
    total -= kept.bytes;
  }
  for (const { names, onArrival } of orders.values()) if (names.includes(name)) onArrival();
}

const ordered = () =>
  [...orders.values()].sort((a, b) => +b.urgent - +a.urgent).flatMap(({ names }) => names);
const next = () => ordered().find((name) => !arrived.has(name)) ?? "";

// A message that overtakes another leaves the parcel to it.
addSender({
  lacks: () => Boolean(next()),
  fields: (_, overtaking) => ({ parcel: overtaking ? "" : next() }),
});
