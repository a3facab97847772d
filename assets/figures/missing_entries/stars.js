// Items to rate, each with the rating that the model predicts.
/** @import { Figure, Numbers } from "../../kit/types" */
import { add, setText } from "../../kit/dom.js";
import { fill, formatNumber } from "../../kit/format.js";

/**
 * The setting has a digit for each item: its stars, or 0 if it is unrated.
 * @param {HTMLElement} body
 * @param {Figure<{ names: string[], levels: Numbers, predicted: Numbers, shares: Numbers,
 *   usual_shares: Numbers, caption: string }>} figure
 */
export default function stars(body, figure) {
  const { given } = figure.settings;
  add(body, "div", { class: "panel-heading" }, figure.words.legend);
  const list = add(body, "div", { class: "missing-items" });
  const caption = add(body, "p", { class: "figure-caption" });

  const lines = [...given.value].map((_, item) => {
    const line = add(list, "div", { role: "group" });
    const name = add(line, "span");
    const scale = add(line, "span", { class: "missing-stars" });
    const buttons = ["1", "2", "3", "4", "5"].map((digit) => {
      const button = add(scale, "button");
      button.addEventListener("click", () => {
        const digits = [...given.value];
        digits[item] = digits[item] === digit ? "0" : digit;
        given.set(digits.join(""));
        given.commit();
      });
      return button;
    });
    const track = add(line, "span", { class: "missing-track" });
    return {
      line,
      name,
      buttons,
      bar: add(track, "i"),
      tick: add(track, "span"),
      value: add(line, "b"),
    };
  });

  return () => {
    const { names, levels, predicted, shares } = figure.data;
    lines.forEach(({ line, name, buttons, bar, tick, value }, item) => {
      line.hidden = item >= names.length;
      if (line.hidden) return;
      const count = Number(given.value[item]);
      line.setAttribute("aria-label", names[item]);
      setText(name, names[item]);
      buttons.forEach((button, i) => {
        setText(button, i < count ? "★" : "☆");
        button.classList.toggle("given", i < count);
        button.title = fill(figure.words.rate, { level: formatNumber(levels[i], 3) });
        button.setAttribute("aria-label", button.title);
        button.setAttribute("aria-pressed", String(i + 1 === count));
      });
      bar.style.width = `${100 * shares[item]}%`;
      tick.style.left = `${100 * figure.data.usual_shares[item]}%`;
      setText(value, formatNumber(predicted[item], 2).text);
    });
    setText(caption, figure.data.caption);
  };
}
