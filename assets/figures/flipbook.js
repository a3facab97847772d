// Frames that Python computed, one for each stop of a slider.
/** @import { Figure, Panel } from "../kit/types" */
import { add, setText } from "../kit/dom.js";
import { formatNumber, nearest } from "../kit/format.js";
import { createPanels, createReadouts } from "../kit/panels.js";
import { createSlider } from "../kit/slider.js";

/**
 * @typedef {{ stop: number, name: string, panels: Panel[], below: Panel[],
 *   readouts: Record<string, string>, caption: string }} Frame
 */

/** @param {HTMLElement} body @param {Figure<Frame | Frame[] | null>} figure */
export default function flipbook(body, figure) {
  const { heights, slider: label, play } = figure.options;
  const { stop } = figure.settings;
  const slider = label && createSlider(body, stop, label, play ? figure.words : undefined);
  const panels = createPanels(body, heights[0]);
  const readouts = createReadouts(body);
  const caption = add(body, "p", { class: "figure-caption" });
  const below = createPanels(body, heights[1]);

  return () => {
    body.style.minHeight = figure.data ? "" : `${heights[0] + heights[1] + 50}px`;
    if (!figure.data) return setText(caption, figure.words.drawing);
    const frames = [figure.data].flat();
    const stops = frames.map((frame) => frame.stop);
    const reading = (/** @type {number} */ i) => frames[i].name || formatNumber(stops[i]).text;
    const index = stop ? nearest(stops, stop.value) : 0;
    const frame = frames[index];
    if (slider) slider(stops, reading);
    panels(frame.panels);
    readouts(Object.entries(frame.readouts));
    setText(caption, frame.caption);
    below(frame.below);
    if (label) figure.describe(`${label}: ${reading(index)}`);
  };
}
