/** @import { Shape } from "./types" */

export const SVG = "http://www.w3.org/2000/svg";

/**
 * Adds an element to `parent`.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Element} parent
 * @param {Tag} tag
 * @param {Record<string, string>} [attributes]
 */
export function add(parent, tag, attributes = {}, text = "") {
  const child = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) child.setAttribute(name, value);
  child.textContent = text;
  return parent.appendChild(child);
}

/** @type {WeakMap<Element, Shape>} */
const drawn = new WeakMap();

/**
 * Makes the children of `parent` match `shapes`, touching only what differs.
 * @param {Element} parent
 * @param {Shape[]} shapes
 */
export function patch(parent, shapes) {
  shapes.forEach((shape, index) => {
    const [tag, attributes, content = ""] = shape;
    let node = parent.children[index];
    const old = node && drawn.get(node);
    const reusable = old?.[0] === tag && Array.isArray(old[2]) === Array.isArray(content);
    if (!reusable) {
      const fresh = document.createElementNS(parent.namespaceURI, tag);
      if (node) node.replaceWith(fresh);
      else parent.append(fresh);
      node = fresh;
    }
    const before = reusable ? old[1] : {};
    for (const name in { ...before, ...attributes }) {
      const value = attributes[name];
      if (value === undefined) node.removeAttribute(name);
      else if (value !== before[name]) node.setAttribute(name, String(value));
    }
    if (Array.isArray(content)) patch(node, content);
    else setText(node, content);
    drawn.set(node, shape);
  });
  while (parent.children.length > shapes.length) parent.lastElementChild?.remove();
}

/** @param {Element} node @param {string} text */
export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

/** @param {string} address @param {string} fileName */
export function download(address, fileName) {
  Object.assign(document.createElement("a"), { href: address, download: fileName }).click();
}

/**
 * Follows a mouse, pen or finger from press to release.
 * @param {HTMLElement} target
 * @param {(event: PointerEvent, first: boolean) => void} move
 * @param {() => void} [release]
 */
export function onDrag(target, move, release) {
  target.addEventListener("pointerdown", (event) => {
    if (event.button) return;
    event.stopPropagation();
    target.setPointerCapture(event.pointerId);
    move(event, true);
  });
  target.addEventListener("pointermove", (event) => {
    if (target.hasPointerCapture(event.pointerId)) move(event, false);
  });
  target.addEventListener("lostpointercapture", (event) => {
    if (event.target === target) release?.();
  });
}

/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

/**
 * The keyboard's way to drag: one step a key, five with Shift.
 * @param {HTMLElement} target
 * @param {(right: number, up: number) => void} step
 * @param {() => void} [release]
 */
export function onArrows(target, step, release) {
  target.addEventListener("keydown", (event) => {
    if (!(event.key in ARROWS) || event.altKey || event.metaKey) return;
    event.preventDefault();
    event.stopPropagation();
    const [right, up] = ARROWS[event.key];
    const size = event.shiftKey ? 5 : 1;
    step(size * right, size * up);
  });
  target.addEventListener("keyup", (event) => event.key in ARROWS && release?.());
}

export const reducedMotion = () => matchMedia("(prefers-reduced-motion: reduce)").matches;
