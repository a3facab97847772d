import { add } from "../kit/dom.js";
import { sendNow } from "../kit/line.js";
import { copyAddress } from "./address.js";
import { askForLanguage } from "./language.js";
import { advance, present, presentStepInView } from "./presenting.js";
import { printHandout } from "./printing.js";

const toolbar = document.createElement("nav");
toolbar.className = "toolbar";

/**
 * @param {Record<string, string>} words
 * @param {string} language
 * @param {{ address: string, code: string } | null} classroom where students join, and its QR code
 */
export function showToolbar(words, language, classroom) {
  if (toolbar.isConnected && toolbar.dataset.language === language) return;
  const hadFocus = toolbar.contains(document.activeElement);
  toolbar.dataset.language = language;
  toolbar.setAttribute("aria-label", words.name);
  toolbar.replaceChildren();

  /** @param {string} name @param {() => void} action */
  function tool(name, action, symbol = "") {
    const button = add(toolbar, "button", { "data-tool": name }, symbol || words[name]);
    if (symbol) button.setAttribute("aria-label", words[name]);
    button.addEventListener("click", action);
    return button;
  }
  const switcher = tool("language", () => {
    askForLanguage(language === "zh" ? "en" : "zh");
    sendNow();
  });
  const link = tool("link", () => {
    if (copyAddress(classroom?.address)) link.textContent = words.copied;
    setTimeout(() => (link.textContent = words.link), 1500);
  });
  if (classroom) {
    const invitation = add(toolbar, "dialog", { class: "invitation", "aria-label": words.invite });
    add(invitation, "img", { src: classroom.code, alt: classroom.address });
    add(invitation, "b", {}, classroom.address);
    add(invitation, "p", {}, words.open_to_network);
    invitation.addEventListener("click", () => invitation.close());
    tool("invite", () => invitation.showModal());
  }
  tool("print", printHandout);
  tool("present", presentStepInView);
  tool("previous", () => advance(-1), "‹");
  add(toolbar, "span", { class: "slide-number" });
  tool("next", () => advance(1), "›");
  tool("leave", () => present(false));
  document.querySelector(".stApp")?.append(toolbar);
  if (hadFocus) switcher.focus();
}
