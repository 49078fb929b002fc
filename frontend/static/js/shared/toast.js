import { foremost } from "./dom.js";

const SHOWN_MS = 3000;
const MS_FOR_EACH_LETTER = 50;

const region = document.createElement("p");
region.className = "toast";
region.setAttribute("role", "status");
let timer = 0;

/**
 * Show a short message, and have screen readers say it.
 * @param {string} text
 */
export function toast(text) {
  clearTimeout(timer);
  region.textContent = "";
  foremost().append(region);
  // A live region is only announced if it was in the page before its text.
  timer = setTimeout(() => {
    region.textContent = text;
    timer = setTimeout(() => region.remove(), SHOWN_MS + text.length * MS_FOR_EACH_LETTER);
  }, 50);
}
