// What every page does.
import { csrfToken } from "../shared/api.js";
// Not left until the tap: a browser remembers an import that failed, as one does while the server restarts.
import { start } from "../shared/start.js";

// A game started since the page was drawn may have signed a guest in, which changes the token.
addEventListener("submit", ({ target }) => {
  const field = /** @type {HTMLFormElement} */ (target).elements.namedItem("csrfmiddlewaretoken");
  if (field instanceof HTMLInputElement) field.value = csrfToken() || field.value;
});

// <button data-start-game='{"suits": 1}'> starts that game.
addEventListener("click", ({ target }) => {
  const button = target instanceof Element && target.closest("[data-start-game]");
  if (!button) return;
  start(button, "/api/games", JSON.parse(button.getAttribute("data-start-game") ?? ""));
});

/** @param {string} address */
async function registerWorker(address) {
  await navigator.serviceWorker.register(address);
  const { active } = await navigator.serviceWorker.ready;
  active?.postMessage({ language: document.documentElement.lang });
}

// The table names no worker, which keeps its first load small. Without one, only the offline page is missing.
const worker = document.querySelector("[data-service-worker]")?.getAttribute("data-service-worker");
if (worker) addEventListener("load", () => registerWorker(worker).catch(() => {}));
