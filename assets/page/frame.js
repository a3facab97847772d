// Everything about the page that is not a figure: its address, tools, slides and progress.
import { forgetMessages, sendIfNeeded, takeAnswer } from "../kit/line.js";
import { receive, resendSettings } from "../kit/store.js";
import { openAddress, setAddress } from "./address.js";
import { saveNewFiles } from "./downloads.js";
import { askForLanguage, showLanguage } from "./language.js";
import { goToStep, present } from "./presenting.js";
import { recordProgress } from "./progress.js";
import { followSteps } from "./steps.js";
import { showToolbar } from "./toolbar.js";

let last = { visit: "", serial: 0, lesson: "", language: "" };
// Streamlit keeps the last lesson's steps on the page until it has all of the next one's.
const leftovers = document.head.appendChild(document.createElement("style"));

/**
 * Python's answer to a message, or to the opening of a page. See lessons/shared/bridge.py.
 * @param {any} answer @param {(message: object) => void} post
 */
export function showFrame(answer, post) {
  if (answer.visit !== last.visit || answer.lesson !== last.lesson) forgetMessages();
  if (answer.visit !== last.visit && answer.lesson === last.lesson) {
    resendSettings();
    askForLanguage(last.language);
  }
  takeState(answer);
  showLanguage(answer.language, answer.words);
  showToolbar(answer.words, answer.language, answer.classroom);
  takeAnswer(answer.acknowledged, post);
  sendIfNeeded();
}

/** What a click has changed. @param {any} state */
export function showReport(state) {
  if (state.visit === last.visit) takeState(state);
  sendIfNeeded();
}

/** @param {any} state */
function takeState(state) {
  // Old reports stay on the page, and Streamlit hands them over again when the theme changes.
  if (state.visit === last.visit && state.serial <= last.serial) return;
  const arriving = state.lesson !== last.lesson;
  const { visit, serial, lesson, language } = state;
  last = { visit, serial, lesson, language };
  receive(state);
  followSteps(state, arriving);
  recordProgress(state.solved);
  if (arriving) {
    leftovers.textContent = `[class*="st-key-step-"]:not([class*="-${lesson}-"]){display:none}`;
    const asked = openAddress();
    goToStep(asked.get("step") ?? "");
    if (asked.has("present")) present(true);
  }
  setAddress({ query: state.query });
  saveNewFiles(state.files);
}
