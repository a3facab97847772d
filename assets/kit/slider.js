/** @import { Numbers, Setting } from "./types" */
import { add, reducedMotion, setText } from "./dom.js";
import { nearest } from "./format.js";

const PLAY_MILLISECONDS = 6000;
const SLOWEST_STOP = 1200;

/**
 * A slider over a list of stops. Call the result on each update; it returns the current index.
 * @param {HTMLElement} parent
 * @param {Setting<number>} setting
 * @param {string} label
 * @param {Record<string, string>} [playWords] the figure's words, if it should have a play button
 * @param {number} [stopMilliseconds] how long play rests at each stop, where each must be followed
 */
export function createSlider(parent, setting, label, playWords, stopMilliseconds) {
  const bar = add(parent, "div", { class: "slider" });
  const playButton = playWords && add(bar, "button", { class: "play" });
  add(bar, "span", { class: "slider-name" }, label);
  const input = add(bar, "input", { type: "range", min: "0", "aria-label": label });
  const output = add(bar, "span", { class: "slider-value" });
  /** @type {Numbers} */
  let stops = [];
  let playing = 0;

  /** @param {number} request the pending animation frame, or 0 */
  function setPlaying(request) {
    playing = request;
    if (!playButton || !playWords) return;
    playButton.classList.toggle("playing", request > 0);
    playButton.setAttribute("aria-label", request ? playWords.pause : playWords.play);
  }

  function rest() {
    cancelAnimationFrame(playing);
    setPlaying(0);
    setting.commit();
  }

  function play() {
    const current = nearest(stops, setting.value);
    const from = current === stops.length - 1 ? 0 : current;
    const pace = stopMilliseconds ?? Math.min(SLOWEST_STOP, PLAY_MILLISECONDS / stops.length);
    // With reduced motion it shows a few stills instead of a sweep.
    const stride = reducedMotion() && !stopMilliseconds ? Math.ceil(SLOWEST_STOP / pace) : 1;
    const start = performance.now();
    let expected = setting.value;
    (function advance() {
      if (!bar.isConnected || setting.value !== expected) return rest();
      const index = Math.min(
        stops.length - 1,
        from + stride * Math.floor((performance.now() - start) / pace / stride),
      );
      expected = stops[index];
      setting.set(expected);
      if (index < stops.length - 1) setPlaying(requestAnimationFrame(advance));
      else rest();
    })();
  }

  setPlaying(0);
  playButton?.addEventListener("click", () => (playing ? rest() : play()));
  input.addEventListener("input", () => {
    cancelAnimationFrame(playing);
    setPlaying(0);
    setting.set(stops[input.valueAsNumber]);
  });
  input.addEventListener("change", rest);
  input.addEventListener("pointerup", rest);

  /** @param {Numbers} currentStops @param {(index: number) => string} reading */
  return (currentStops, reading) => {
    stops = currentStops;
    const index = nearest(stops, setting.value);
    input.max = String(stops.length - 1);
    input.disabled = stops.length < 2;
    input.value = String(index);
    input.setAttribute("aria-valuetext", reading(index));
    setText(output, reading(index));
    // A reading that changed width would move the track under the pointer.
    const longest = Math.max(
      ...Array.from(stops, (_, i) => reading(i).replace(/[\u3000-\uffef]/g, "xx").length),
    );
    output.style.width = `${longest + 0.5}ch`;
    return index;
  };
}
