// The address bar is always a link to what is on the screen.

const parts = { query: "", slide: "" };

export const openAddress = () => new URLSearchParams(location.search);

/** Replaces the address, so that Back leaves the lesson rather than undoing a drag. @param {Partial<typeof parts>} changed */
export function setAddress(changed) {
  const { query, slide } = Object.assign(parts, changed);
  const search = `?${query}${slide && `&present=1&step=${slide}`}`;
  if (search !== location.search) history.replaceState(history.state, "", search);
}

/** @param {string} [classroom] the server as students reach it, since "localhost" is no use to them */
export function copyAddress(classroom) {
  const shared = location.href.replace(location.origin, classroom ?? location.origin);
  // The clipboard API is missing over plain HTTP, which is how a classroom connects.
  const copy = (/** @type {ClipboardEvent} */ event) => {
    event.clipboardData?.setData("text/plain", shared);
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  addEventListener("copy", copy, { once: true, capture: true });
  return document.execCommand("copy");
}
