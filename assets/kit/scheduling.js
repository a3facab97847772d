// Figures on the screen are drawn in the next frame. The rest catch up, one at a time, in a lull.

const LULL_MILLISECONDS = 250;

/** @type {Set<() => void>} */
const behind = new Set();
let lull = 0;

function catchUp() {
  const [draw] = behind;
  draw?.();
  if (behind.size) lull = setTimeout(catchUp, 10);
}

function awaitLull() {
  clearTimeout(lull);
  lull = setTimeout(catchUp, LULL_MILLISECONDS);
}

addEventListener("click", awaitLull, { capture: true });
addEventListener("beforeprint", () => [...behind].forEach((draw) => draw()));

/** @param {HTMLElement} root @param {() => void} paint */
export function createSchedule(root, paint) {
  let [inView, frame] = [false, 0];

  function draw() {
    frame = 0;
    behind.delete(draw);
    root.removeAttribute("aria-busy");
    paint();
  }

  function request() {
    if (inView) {
      frame ||= requestAnimationFrame(draw);
    } else if (!behind.has(draw)) {
      behind.add(draw);
      root.setAttribute("aria-busy", "true");
    } else return;
    awaitLull();
  }

  const watching = new IntersectionObserver(
    (changes) => {
      inView = changes[changes.length - 1].isIntersecting;
      if (inView && behind.has(draw)) draw();
    },
    { root: root.closest('[data-testid="stMain"]'), rootMargin: "120px" },
  );
  watching.observe(root);
  return { request, stop: () => watching.disconnect() };
}
