// The browser's copy of the lesson's settings.
/** @import { Setting } from "./types" */
import { addSender, sendNow } from "./line.js";

let lesson = "";
/** @type {Record<string, any>} */
let values = {};
/** Being dragged, so not Python's to overwrite. @type {Set<string>} */
const held = new Set();
/** Not yet acknowledged, with the serial of the first message to carry it. @type {Map<string, number>} */
const unconfirmed = new Map();
/** @type {Set<(name: string) => void>} */
const listeners = new Set();

addSender({
  lacks: () => unconfirmed.size > 0,
  // Each message repeats what is outstanding, since Streamlit keeps only the latest.
  fields(serial) {
    for (const [name, first] of unconfirmed) unconfirmed.set(name, Math.min(first, serial));
    const names = [...unconfirmed.keys()];
    return { lesson, values: Object.fromEntries(names.map((name) => [name, values[name]])) };
  },
});

/**
 * Takes Python's view of the settings.
 * @param {{ lesson: string, acknowledged: number, values: Record<string, any> }} state
 */
export function receive(state) {
  if (state.lesson !== lesson) {
    [lesson, values] = [state.lesson, {}];
    held.clear();
    unconfirmed.clear();
  }
  for (const [name, value] of Object.entries(state.values)) {
    if ((unconfirmed.get(name) ?? 0) > state.acknowledged) continue;
    unconfirmed.delete(name);
    if (!held.has(name)) change(name, value);
  }
}

/** For a server that has forgotten this visitor. */
export function resendSettings() {
  for (const name in values) unconfirmed.set(name, Infinity);
}

/** @param {string} name @param {any} value */
function change(name, value) {
  if (JSON.stringify(values[name]) === JSON.stringify(value)) return;
  values[name] = value;
  for (const listener of listeners) listener(name);
}

/** @param {string} name @returns {Setting} */
export const setting = (name) => ({
  get value() {
    return values[name];
  },
  set(value) {
    held.add(name);
    change(name, value);
  },
  commit() {
    if (!held.delete(name)) return;
    unconfirmed.set(name, Infinity);
    sendNow();
  },
});

/** @param {(name: string) => void} listener */
export function subscribe(listener) {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

export const openLesson = () => lesson;
