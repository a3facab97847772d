// Streamlit calls `mount` on every change of a component's data, without cleaning up first.
/** @import { Figure } from "./types" */
import { showFrame, showReport } from "../page/frame.js";
import { add, setText } from "./dom.js";
import { showMenu } from "./menu.js";
import { cancelOrder, deliver } from "./parcels.js";
import { createSchedule } from "./scheduling.js";
import { openLesson, setting, subscribe } from "./store.js";
import { unpack } from "./unpack.js";

// Most lessons open with one of these, and would otherwise wait for its imports, round by round.
setTimeout(() => {
  for (const module of ["flipbook", "poster", "curves", "working/sheets", "geometry/plane"]) {
    import(`../figures/${module}.js`).catch(() => {});
  }
}, 400);

/** @typedef {{ setup: string, digest: string, figure: Figure, remove(): void }} Mounted */
/** @type {WeakMap<HTMLElement, Mounted>} */
const mounted = new WeakMap();
/** @type {WeakSet<Uint8Array>} */
const unpacked = new WeakSet();

/**
 * @param {{ parentElement: HTMLElement, data: Uint8Array,
 *   setStateValue(name: string, value: object): void }} component
 */
export function mount({ parentElement, data: bytes, setStateValue }) {
  // The very same bytes come again when the theme changes.
  if (unpacked.has(bytes)) mounted.get(parentElement)?.figure.redraw();
  unpacked.add(bytes);
  const { module, state, setup, digest, data } = unpack(bytes);
  const post = (/** @type {object} */ message) => setStateValue("message", message);
  if (module === "report") return showReport(state);
  if (module === "menu") return showMenu(parentElement, data, post);
  if (module === "frame") {
    if (state.parcel) deliver(state.parcel, data, bytes.length);
    return showFrame(state, post);
  }

  let live = mounted.get(parentElement);
  if (live?.setup !== JSON.stringify(setup)) {
    live?.remove();
    live = build(parentElement, module, setup);
    mounted.set(parentElement, live);
  }
  if (live.digest !== digest) {
    live.digest = digest;
    live.figure.data = data;
    live.figure.redraw();
  }
  return live.remove;
}

/**
 * @param {HTMLElement} parent
 * @param {string} module
 * @param {{ lesson: string, words: Figure["words"], options: Figure["options"],
 *   settings: Record<string, string> }} setup
 * @returns {Mounted}
 */
function build(parent, module, setup) {
  const root = add(parent, "figure", { class: "live-figure", "data-figure": module });
  const body = add(root, "div", { class: "figure-body" });
  const description = add(root, "figcaption", { class: "for-screen-readers" });
  const names = Object.values(setup.settings);
  /** @type {((body: HTMLElement, figure: Figure) => () => void) | undefined} */
  let create;
  /** @type {(() => void) | undefined} */
  let update;
  const schedule = createSchedule(root, draw);

  function draw() {
    const known =
      openLesson() === setup.lesson && names.every((name) => setting(name).value !== undefined);
    if (!create || !known || !body.clientWidth) return;
    update ??= create(body, figure);
    update();
    root.dataset.drawn = String(Number(root.dataset.drawn ?? 0) + 1);
  }

  /** @type {Figure} */
  const figure = {
    data: null,
    words: setup.words,
    options: setup.options,
    settings: Object.fromEntries(
      Object.entries(setup.settings).map(([role, name]) => [role, setting(name)]),
    ),
    describe: (text) => setText(description, text),
    redraw: schedule.request,
  };

  add(
    root,
    "button",
    { class: "save-figure", title: setup.words.save, "aria-label": setup.words.save },
    "↓",
  ).addEventListener("click", async () =>
    (await import("./save.js")).save(body, `${setup.lesson}-${module.split("/").pop()}.png`),
  );

  import(`../figures/${module}.js`).then((loaded) => {
    create = loaded.default;
    figure.redraw();
  });
  const unsubscribe = subscribe((name) => (names.includes(name) || !update) && figure.redraw());
  const resizing = new ResizeObserver(figure.redraw);
  resizing.observe(body);

  return {
    setup: JSON.stringify(setup),
    digest: "",
    figure,
    remove() {
      create = undefined;
      schedule.stop();
      unsubscribe();
      resizing.disconnect();
      cancelOrder(figure);
      root.remove();
      mounted.delete(parent);
    },
  };
}
