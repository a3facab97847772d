// The page's language, and the learner's wish for the other.
import { addSender } from "../kit/line.js";

const root = document.documentElement;
let wanted = "";

addSender({ lacks: () => Boolean(wanted), fields: () => ({ language: wanted }) });

/** @param {string} language */
export const askForLanguage = (language) => void (wanted = language);

/** @param {string} language @param {Record<string, string>} words */
export function showLanguage(language, words) {
  if (language === wanted) wanted = "";
  const tag = language === "zh" ? "zh-Hans" : "en";
  if (root.lang === tag && root.style.getPropertyValue("--choose_file")) return;
  root.lang = tag;
  for (const name of ["choose_file", "take_photo", "not_printed"]) {
    root.style.setProperty(`--${name}`, JSON.stringify(words[name]));
  }
}
