// What every page does.
import { unreachableText } from "../shared/api.js";
// Not left until the tap: a browser remembers an import that failed, as one does while the server restarts.
import { start } from "../shared/start.js";
import { isStored } from "../shared/stored.js";
import { toast } from "../shared/toast.js";

const PROBE_MS = 10_000;

/** The form that is being sent again, now that the server has answered. @type {HTMLFormElement | null} */
let cleared = null;

// With no server, a form would leave the page for the browser's own error. The language switch is on pages that work
// offline, so it always asks first. `onLine` alone is not trusted: a server on this computer needs no network.
addEventListener(
  "submit",
  async (event) => {
    const form = /** @type {HTMLFormElement} */ (event.target);
    const mayFail = !navigator.onLine || form.matches(".switches form");
    if (form.method !== "post" || form === cleared || !mayFail) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    const probe = await fetch("/healthz", { cache: "no-store", signal: AbortSignal.timeout?.(PROBE_MS) }).catch(
      () => null,
    );
    if (!probe?.ok) return toast(unreachableText());
    cleared = form;
    (event.submitter ?? form.querySelector("button"))?.click();
    cleared = null;
  },
  { capture: true },
);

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
