// /friends/: one dialog to challenge a friend and one to remove them, each told which friend as it opens.

import { showDeadlines } from "../challenges/deadlines.js";
import { start } from "../shared/start.js";
import "../site/link.js";

/** @param {Element} button */
function ask(button) {
  const name = button.closest("[data-friend]")?.getAttribute("data-friend") ?? "";
  const dialog = /** @type {HTMLDialogElement} */ (document.getElementById(button.getAttribute("data-ask") ?? ""));
  dialog.querySelector("bdi")?.replaceChildren(name);
  dialog.querySelector("[name=friend]")?.setAttribute("value", name);
  dialog.showModal();
}

addEventListener("click", ({ target }) => {
  if (!(target instanceof Element)) return;
  const asking = target.closest("[data-ask]");
  if (asking) ask(asking);
  target.closest("[data-cancel]")?.closest("dialog")?.close();
});

const form = /** @type {HTMLFormElement | null} */ (document.querySelector("#challenge-friend form"));
form?.addEventListener("submit", (event) => {
  event.preventDefault();
  const button = event.submitter ?? form;
  const fields = new FormData(form);
  const race = button.matches("[name=race]");
  start(button, "/api/challenges", { suits: Number(fields.get("suits")), friend: fields.get("friend"), race });
});

showDeadlines();
