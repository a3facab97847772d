// Every report lists the files that Python has made, so each is saved only when it first appears.
import { download } from "../kit/dom.js";

/** @type {Set<string>} */
const saved = new Set();

/** @param {{ address: string, name: string }[]} files */
export function saveNewFiles(files) {
  for (const { address, name } of files) {
    if (!saved.has(address)) download(`.${address}`, name);
    saved.add(address);
  }
}
