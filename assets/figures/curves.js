// The three curves, with a rank that can be dragged along any of them.
/** @import { Chart, Figure, Mark } from "../kit/types" */
import { add, onDrag } from "../kit/dom.js";
import { clamp, formatNumber, formatPercent } from "../kit/format.js";
import { createPlot } from "../kit/plot.js";
import { createSlider } from "../kit/slider.js";

/** For decay, energy and error; the last two are in percent. @type {((y: number) => string)[]} */
const FORMATTERS = [
  (y) => formatNumber(y).text,
  (y) => formatPercent(y / 100, 4).text,
  (y) => formatPercent(y / 100, 4).text,
];

/** @param {Chart} chart */
const linesOf = (chart) => chart.marks.filter((mark) => mark.kind === "line");

/** @param {HTMLElement} body @param {Figure<Chart[]>} figure */
export default function curves(body, figure) {
  const { rank } = figure.settings;
  const slider = figure.options.slider ? createSlider(body, rank, figure.words.rank) : null;
  const row = add(body, "div", { class: "panels" });
  const lowest = Math.max(1, figure.options.ranks[0]);
  const highest = () =>
    Math.max(
      lowest,
      Math.min(
        figure.options.ranks[1],
        Math.max(...linesOf(figure.data[0]).map(({ y }) => y.length)),
      ),
    );
  const allowed = (/** @type {number} */ k) => clamp(Math.round(k), lowest, highest());

  const views = FORMATTERS.map(() => {
    const plot = createPlot(row, figure.options.height);
    const reading = add(plot.panel.children[0], "span", { class: "curve-reading" });
    plot.area.classList.add("scrubbable");
    onDrag(plot.area, (event) => rank.set(allowed(plot.pointAt(event)[0])), rank.commit);
    const place = plot.handle({
      drag: ([k]) => rank.set(allowed(k)),
      nudge: (right, up) => rank.set(allowed(allowed(rank.value) + right + up)),
      release: rank.commit,
    });
    return { plot, place, reading };
  });

  return () => {
    const k = allowed(rank.value);
    if (slider)
      slider(
        Array.from({ length: highest() - lowest + 1 }, (_, i) => lowest + i),
        (i) => String(lowest + i),
      );
    figure.data.forEach((chart, i) => views[i].plot.draw(chart));
    const sentences = figure.data.map((chart, i) => {
      const { plot, place, reading } = views[i];
      const lines = linesOf(chart).filter(({ y }) => k <= y.length);
      const zero = i ? undefined : chart.marks.find((mark) => mark.kind === "rule")?.y;
      const texts = lines.map(({ y }) => FORMATTERS[i](y[k - 1] === zero ? 0 : y[k - 1]));
      reading.replaceChildren(`${i ? "k" : "j"} = ${k}:`);
      lines.forEach(({ role }, j) =>
        add(reading, "b", { style: `color:var(--${role})` }, texts[j]),
      );
      /** @type {Mark[]} */
      const dots = lines.map(({ y, role }) => ({
        kind: "dots",
        x: [k],
        y: [y[k - 1]],
        role,
        size: 5,
      }));
      plot.overlay([{ kind: "rule", x: k, role: "ink" }, ...dots]);
      const sentence = `${chart.y.label}, ${figure.words.rank} = ${k}: ${texts.join(", ")}`;
      place(lines.length ? [k, lines[0].y[k - 1]] : null, sentence);
      return sentence;
    });
    figure.describe(sentences.join("; "));
  };
}
