// /friends/: one dialog to challenge a friend and one to remove them, each told which friend as it opens.

import "../challenges/deadlines.js";
import { all } from "../shared/dom.js";
import { onRefresh } from "../shared/live.js";
import { startChallenge } from "../shared/start.js";
import "./link.js";

/** The id of the row that a dialog was opened from. Its friend may be renamed while the dialog is open. */
let chosen = "";

function nameTheFriend() {
  const name = document.getElementById(chosen)?.dataset.friend;
  if (!name) return;
  for (const shown of all("dialog bdi")) shown.textContent = name;
  for (const field of all("dialog [name=friend]")) field.setAttribute("value", name);
}

/** @param {Element} button */
function ask(button) {
  chosen = button.closest("[data-friend]")?.id ?? "";
  nameTheFriend();
  /** @type {HTMLDialogElement} */ (document.getElementById(button.getAttribute("data-ask") ?? "")).showModal();
}

onRefresh(nameTheFriend);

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
  startChallenge(button, { suits: Number(fields.get("suits")), friend: fields.get("friend"), race });
});
