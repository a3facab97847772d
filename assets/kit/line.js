// The one line to Python. A message is sent whenever any part of the page lacks something.

/** An answer that has not come this long after Streamlit fell idle was dropped. */
const PATIENCE_MILLISECONDS = 500;
const BUSY =
  '[data-test-script-state="running"], [data-test-script-state="rerunRequested"], ' +
  '[data-test-connection-state]:not([data-test-connection-state="CONNECTED"])';

const app = /** @type {HTMLElement} */ (document.querySelector(".stApp"));

/** @typedef {{ lacks(): boolean, fields(serial: number, overtaking: boolean): object }} Sender */
/** @type {Sender[]} */
const senders = [];
/** @type {(message: object) => void} */
let post = () => {};
let serial = 0;
let answered = 0;
let overdue = 0;
let looking = false;

/** @param {Sender} sender */
export const addSender = (sender) => senders.push(sender);

/** Without waiting for the last answer, for what the learner has just done. */
export function sendNow(overtaking = serial > answered) {
  serial += 1;
  const parts = senders.map((sender) => sender.fields(serial, overtaking));
  post(Object.assign({ serial, answered }, ...parts));
  sendIfNeeded();
}

/** Background requests wait for the next frame, so that their answers do not hold it up. */
export function sendIfNeeded() {
  app.toggleAttribute("data-waiting", true);
  if (looking) return;
  looking = true;
  requestAnimationFrame(() => setTimeout(look));
}

/** They also take turns, since a run that is overtaken can lose its last elements. */
function look() {
  looking = false;
  clearTimeout(overdue);
  const waiting = serial > answered || senders.some((sender) => sender.lacks());
  app.toggleAttribute("data-waiting", waiting);
  if (!waiting || app.matches(BUSY)) return;
  if (serial === answered) sendNow();
  else overdue = setTimeout(() => app.matches(BUSY) || sendNow(false), PATIENCE_MILLISECONDS);
}

/** @param {number} acknowledged the last message that Python has answered in full @param {typeof post} postMessage */
export function takeAnswer(acknowledged, postMessage) {
  post = postMessage;
  answered = Math.min(serial, Math.max(answered, acknowledged));
}

/** Nothing that was asked of another lesson, or of a server since restarted, will be answered. */
export const forgetMessages = () => void (answered = serial);

new MutationObserver(sendIfNeeded).observe(app, {
  attributeFilter: ["data-test-script-state", "data-test-connection-state"],
});
