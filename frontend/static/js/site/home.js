import { clock } from "../shared/clock.js";
import { one, write } from "../shared/dom.js";
import { age } from "../shared/live.js";
import { start, startChallenge } from "../shared/start.js";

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
  button.addEventListener("click", () => {
    const terms = { suits: Number(suits.value) };
    if (button.name === "game") start(button, "/api/games", terms);
    else startChallenge(button, { ...terms, race: button.name === "race" });
  });
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  const button = /** @type {HTMLButtonElement} */ (event.submitter ?? form.querySelector(".seed button"));
  const terms = { suits: Number(suits.value), seed: seed.value };
  // A challenge's own page says who is in it, before a seat is taken.
  if (button.name === "challenge" || /\/c\/[a-z0-9]{6}/i.test(seed.value)) startChallenge(button, terms, complain);
  else start(button, "/api/games", terms, complain);
});
seed.addEventListener("input", () => complain(""));

try {
  suits.value = localStorage.getItem("suits") ?? suits.value;
  form.addEventListener("change", () => localStorage.setItem("suits", suits.value));
} catch {
  // Storage is blocked: the choice lasts for this page.
}

setInterval(() => {
  const timer = one("#today [role=timer]");
  write(timer, clock(Number(timer.dataset.ms) - age()));
}, 1000);
