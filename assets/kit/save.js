import { download, SVG } from "./dom.js";

const SHARPNESS = 2;
const MARGIN = 12;

/** Downloads a figure as it now looks, as a PNG. @param {HTMLElement} body @param {string} fileName */
export async function save(body, fileName) {
  const [width, height] = [body.offsetWidth, body.offsetHeight];
  const markup = new XMLSerializer().serializeToString(frozenCopy(body));
  const size = `width="${width}" height="${height}"`;
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(
    `<svg xmlns="${SVG}" ${size}><foreignObject ${size}>${markup}</foreignObject></svg>`,
  )}`;
  await image.decode();

  const canvas = document.createElement("canvas");
  canvas.width = SHARPNESS * (width + 2 * MARGIN);
  canvas.height = SHARPNESS * (height + 2 * MARGIN);
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  context.scale(SHARPNESS, SHARPNESS);
  context.fillStyle = getComputedStyle(body.closest(".stApp") ?? body).backgroundColor;
  context.fillRect(0, 0, canvas.width, canvas.height);
  context.drawImage(image, MARGIN, MARGIN);
  download(canvas.toDataURL(), fileName);
}

/** A copy that needs no style sheet and no canvas. @param {Node} node @returns {Node} */
function frozenCopy(node) {
  if (!(node instanceof HTMLElement || node instanceof SVGElement)) return node.cloneNode();
  const copy = /** @type {HTMLElement} */ (
    node instanceof HTMLCanvasElement
      ? Object.assign(new Image(), { src: node.toDataURL() })
      : node.cloneNode()
  );
  const style = getComputedStyle(node);
  for (const name of style) copy.style.setProperty(name, style.getPropertyValue(name));
  if (node.matches("button, input")) copy.style.visibility = "hidden";
  // The page's fonts are out of reach inside a picture; this one is about as narrow.
  if (node.matches("div, span, text"))
    copy.style.fontFamily = "Calibri, Carlito, Arial, 'Liberation Sans', sans-serif";
  copy.append(...[...node.childNodes].map(frozenCopy));
  return copy;
}
