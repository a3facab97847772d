// The lessons as cards: the chosen route numbers its own, and each shows the exercises solved.
/** @import { Figure } from "../kit/types" */
import { add } from "../kit/dom.js";
import { fill } from "../kit/format.js";
import { solvedExercises } from "../page/progress.js";

/**
 * @typedef {{ slug: string, title: string, question: string, starred: boolean, exercises: string[] }} Card
 * @typedef {{ parts: { name: string, lessons: Card[] }[], routes: Record<string, string[]> }} Course
 */

/** Goes through Streamlit's own link, since loading the address afresh would lose an upload. @param {MouseEvent} event @param {string} slug */
function openInPlace(event, slug) {
  const link = document.querySelector(`[data-testid="stSidebarNavLink"][href$="/${slug}"]`);
  if (!(link instanceof HTMLElement) || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  link.click();
}

/** @param {HTMLElement} body @param {Figure<Course>} figure */
export default function map(body, figure) {
  const { words, data } = figure;
  const { route } = figure.settings;
  const chooser = add(body, "div", { class: "routes" });
  const choices = Object.keys(data.routes).map((name) => {
    const button = add(chooser, "button");
    add(button, "b", {}, words[name]);
    add(button, "span", {}, words[`${name}_is`]);
    button.addEventListener("click", () => {
      route.set(name);
      route.commit();
    });
    return { name, button };
  });
  const cards = data.parts.flatMap(({ name, lessons }) => {
    add(body, "div", { class: "part-name" }, name);
    const grid = add(body, "div", { class: "cards" });
    return lessons.map((lesson) => {
      const link = add(grid, "a", {
        href: `${lesson.slug}?lang=${document.documentElement.lang.slice(0, 2)}`,
      });
      link.addEventListener("click", (event) => openInPlace(event, lesson.slug));
      const title = add(link, "b");
      add(link, "span", {}, lesson.question);
      return { lesson, link, title, progress: add(link, "small") };
    });
  });

  return () => {
    const solved = solvedExercises();
    for (const { name, button } of choices)
      button.setAttribute("aria-pressed", String(name === route.value));
    for (const { lesson, link, title, progress } of cards) {
      const place = data.routes[route.value].indexOf(lesson.slug) + 1;
      const [done, all] = [
        lesson.exercises.filter((name) => solved.includes(name)).length,
        lesson.exercises.length,
      ];
      link.classList.toggle("on-route", place > 0);
      title.textContent = `${place ? `${place}. ` : ""}${lesson.title}${lesson.starred ? " ★" : ""}`;
      progress.textContent = `${"●".repeat(done)}${"○".repeat(all - done)} ${fill(words.solved, { done, all })}`;
    }
  };
}
