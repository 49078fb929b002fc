// What every page does.
import { csrfToken } from "../shared/api.js";
// Not left until the tap: a browser remembers an import that failed, as one does while the server restarts.
import { start } from "../shared/start.js";
import { isStored } from "../shared/stored.js";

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

addEventListener("load", () => {
  // A table names no worker, which keeps its first load small.
  const worker = document.querySelector("[data-service-worker]")?.getAttribute("data-service-worker");
  const waiting = isStored(/^spiderhub\.(unsent|casual\.\d+\.(finished|rejected|deleting))/);
  if (!worker && !waiting) return;
  import("./upkeep.js")
    .then(({ keepCasualPlay, keepSending }) =>
      Promise.all([waiting && keepSending(), worker && keepCasualPlay(worker)]),
    )
    .catch(() => {});
});
