/** What every page with a table has: the table and its input, the score line, the menu and full screen. */

import { all, one, write } from "../../shared/dom.js";
import { Keyboard } from "../table/keyboard.js";
import { Pointer } from "../table/pointer.js";
import { onKeys } from "../table/shortcuts.js";
import { Table } from "../table/table.js";
import { remember, settings } from "./settings.js";
import { sound } from "./sound.js";

/** What the server wrote into the page. @type {any} */
export const given = JSON.parse(one("#given").textContent ?? "");

export const table = new Table();
new Pointer(table, new Keyboard(table));

/** @param {{score: number, moves: number}} figures */
export function showScore({ score, moves }) {
  write(one("#score"), score);
  write(one("#moves"), moves);
}

/** @param {string} id */
export const dialog = (id) => /** @type {HTMLDialogElement} */ (one(`#${id}`));

/** @param {string} id */
export function openDialog(id) {
  for (const other of all("dialog[open]")) dialog(other.id).close();
  dialog(id).showModal();
}

for (const button of all("[data-opens]"))
  button.addEventListener("click", () => openDialog(button.dataset.opens ?? ""));
for (const sheet of all("dialog")) {
  // The dialog has no padding of its own, so a click that lands on it is a click on the backdrop.
  sheet.addEventListener("click", ({ target }) => {
    if (target === sheet || (target instanceof Element && target.closest("[data-closes]"))) dialog(sheet.id).close();
  });
}

for (const box of /** @type {HTMLInputElement[]} */ (all("#menu [type=checkbox]"))) {
  const name = /** @type {import("./settings.js").Switch} */ (box.name);
  box.checked = settings[name];
  box.addEventListener("change", () => {
    remember({ [name]: box.checked });
    if (name === "sound") sound("run");
  });
}

function toggleFullScreen() {
  if (document.fullscreenElement) document.exitFullscreen();
  else if (document.fullscreenEnabled) document.documentElement.requestFullscreen().catch(() => {});
}

// An iPhone has no full screen for pages, so it gets advice to install the site in place of a dead button.
const installed = matchMedia("(display-mode: standalone)").matches;
one("#install-advice").hidden = Boolean(document.fullscreenEnabled) || installed;
for (const button of all("[data-full-screen]")) {
  button.hidden = !document.fullscreenEnabled;
  button.addEventListener("click", toggleFullScreen);
  document.addEventListener("fullscreenchange", () => {
    button.setAttribute("aria-pressed", String(Boolean(document.fullscreenElement)));
  });
}

onKeys({ "?": () => openDialog("keys"), f: toggleFullScreen });
