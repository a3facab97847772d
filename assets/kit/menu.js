// The browser's own menu, which opens and closes without Streamlit rendering anything.
import { add, patch, setText } from "./dom.js";

/** When each menu's latest choice was made. @type {WeakMap<HTMLSelectElement, number>} */
const chosenAt = new WeakMap();

/**
 * @param {HTMLElement} parent
 * @param {{ label: string, titles: [option: string, title: string][], shown: string,
 *   answers: number | null }} menu `answers` is the time of the last choice that Python has seen
 * @param {(message: object) => void} post
 */
export function showMenu(parent, { label, titles, shown, answers }, post) {
  const select = parent.querySelector("select") ?? build(parent);
  setText(/** @type {Element} */ (select.previousElementSibling), label);
  select.onchange = () => {
    const at = Math.max(Date.now(), (chosenAt.get(select) ?? 0) + 1);
    chosenAt.set(select, at);
    post({ option: select.value, at });
  };
  // An answer to an earlier choice must not take back a later one.
  const isOutdated = answers !== null && answers < (chosenAt.get(select) ?? 0);
  const value = isOutdated ? select.value : shown;
  patch(
    select,
    titles.map(([value, title]) => [
      "option",
      value ? { value } : { value, disabled: "", hidden: "" },
      title,
    ]),
  );
  select.value = value;
}

/** @param {HTMLElement} parent */
function build(parent) {
  const label = add(parent, "label", { class: "menu" });
  add(label, "span");
  return add(label, "select");
}
