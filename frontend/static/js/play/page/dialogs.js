/** The page's modal dialogs, of which one is open at a time. */

import { all, one } from "../../shared/dom.js";

export function closeDialogs() {
  for (const dialog of document.querySelectorAll("dialog")) if (dialog.open) dialog.close();
}

/** @param {string} id */
export function openDialog(id) {
  closeDialogs();
  /** @type {HTMLDialogElement} */ (one(`#${id}`)).showModal();
}

/** `data-opens="ID"` makes a button open that dialog, and `data-closes` makes it close its own. */
export function setUpDialogs() {
  for (const button of all("[data-opens]")) {
    button.addEventListener("click", () => openDialog(button.dataset.opens ?? ""));
  }
  for (const dialog of document.querySelectorAll("dialog")) {
    // The dialog has no padding of its own, so a click that lands on it is a click on the backdrop.
    dialog.addEventListener("click", ({ target }) => {
      if (target === dialog || (target instanceof Element && target.closest("[data-closes]"))) dialog.close();
    });
  }
}
