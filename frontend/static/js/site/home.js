import { start } from "../shared/start.js";
import { keepCurrent } from "./today.js";

const form = /** @type {HTMLFormElement} */ (document.getElementById("more"));
const suits = /** @type {RadioNodeList} */ (form.elements.namedItem("suits"));
const seed = /** @type {HTMLInputElement} */ (document.getElementById("seed"));
const seedError = /** @type {HTMLElement} */ (document.getElementById("seed-error"));

/** @param {string} message Empty to clear it. */
function complain(message) {
  seedError.textContent = message;
  seed.setAttribute("aria-invalid", String(Boolean(message)));
  if (message) seed.focus();
}

for (const button of form.querySelectorAll("button")) {
  if (button.type === "submit") continue;
  const path = button.name === "game" ? "/api/games" : "/api/challenges";
  const terms = button.name === "race" ? { race: true } : {};
  button.addEventListener("click", () => start(button, path, { suits: Number(suits.value), ...terms }));
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  const button = /** @type {HTMLButtonElement} */ (event.submitter ?? form.querySelector("button[value]"));
  // A challenge's own page says who is in it, before a seat is taken.
  const path = /\/c\/[a-z0-9]{6}/i.test(seed.value) ? "/api/challenges" : button.value;
  start(button, path, { suits: Number(suits.value), seed: seed.value }, complain);
});
seed.addEventListener("input", () => complain(""));

try {
  suits.value = localStorage.getItem("suits") ?? suits.value;
  form.addEventListener("change", () => localStorage.setItem("suits", suits.value));
} catch {
  // Storage is blocked: the choice lasts for this page.
}

keepCurrent();
