// /seeds/

import { one } from "../shared/dom.js";
import { start, startChallenge } from "../shared/start.js";
import { followSuits } from "../shared/suits.js";

const form = /** @type {HTMLFormElement} */ (one("#seeds"));
const suits = /** @type {RadioNodeList} */ (form.elements.namedItem("suits"));
const seed = /** @type {HTMLInputElement} */ (one("#seed"));
const random = one("#random-seed");

/** @param {string} message Empty to clear it. */
function complain(message) {
  one("#seed-error").textContent = message;
  seed.setAttribute("aria-invalid", String(Boolean(message)));
  if (message) seed.focus();
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  const button = /** @type {HTMLButtonElement} */ (event.submitter ?? one("button", form));
  const terms = { suits: Number(suits.value), seed: seed.value };
  // A challenge's own page says who is in it, before a seat is taken.
  if (button.name === "challenge" || /\/c\/[a-z0-9]{6}/i.test(seed.value)) startChallenge(button, terms, complain);
  else start(button, "/api/games", terms, complain);
});
seed.addEventListener("input", () => complain(""));
random.addEventListener("click", () => start(random, "/api/games", { suits: Number(suits.value) }));

followSuits(form);
