// A flipbook that shows one frame at once, and the rest when their parcel has arrived.
/** @import { Figure } from "../kit/types" */
import { nearest } from "../kit/format.js";
import { order, parcel } from "../kit/parcels.js";
import flipbook from "./flipbook.js";

/** @param {HTMLElement} body @param {Figure<{ frame: any, stops: number[], parcel: string }>} figure */
export default function poster(body, figure) {
  /** @type {Figure} */
  const book = { ...figure };
  const update = flipbook(body, book);
  // A class on one Wi-Fi should not fetch frames that nobody has scrolled to.
  let near = false;
  const watching = new IntersectionObserver(
    (changes) => {
      near = changes.some((change) => change.isIntersecting);
      if (!near) return;
      watching.disconnect();
      figure.redraw();
    },
    { root: body.closest('[data-testid="stMain"]'), rootMargin: "600px" },
  );
  watching.observe(body);

  return () => {
    const { frame, stops, parcel: name } = figure.data;
    if (near) order(figure, [name]);
    body.dataset.current = String(Boolean(parcel(name)));
    const moved = stops[nearest(stops, figure.settings.stop.value)] !== frame.stop;
    const caption = moved ? figure.words.arriving : frame.caption;
    book.data = parcel(name) ?? stops.map((stop) => ({ ...frame, stop, caption }));
    update();
  };
}
