/** What every page with a table has around it: the score line, the menu, dialogs and full screen. */

import { all, one, write } from "../../shared/dom.js";
import { ignoreRepeatedPresses } from "../../shared/double-tap.js";
import { isolated } from "../../shared/isolated.js";
import { addShortcuts } from "../table/shortcuts.js";
import { Table } from "../table/table.js";
import { openDialog, setUpDialogs } from "./dialogs.js";
import { setUpFullScreen, toggleFullScreen } from "./full-screen.js";
import { Settings } from "./settings.js";
import { playSound } from "./sound.js";

/** @returns {{table: Table, settings: Settings, config: any}} `config` is what play/views.py wrote into the page. */
export function setUpPage() {
  const settings = new Settings();
  const table = new Table(one("[data-table]"), settings);
  followLook(table, settings);
  ignoreRepeatedPresses();
  setUpDialogs();
  isolated(() => setUpMenu(settings));
  isolated(() => setUpFullScreen());
  addShortcuts(table, { "?": () => openDialog("keys"), f: toggleFullScreen });
  return { table, settings, config: JSON.parse(one("#config").textContent ?? "") };
}

/** @param {{score: number, moves: number}} figures */
export function showScore({ score, moves }) {
  write(one("#score"), score);
  write(one("#moves"), moves);
}

/** @param {Table} table @param {Settings} settings */
export function followLook(table, settings) {
  let { largePrint, classic } = settings;
  settings.subscribe(() => {
    if (largePrint === settings.largePrint && classic === settings.classic) return;
    ({ largePrint, classic } = settings);
    table.refit();
  });
}

/** @param {Settings} settings */
function setUpMenu(settings) {
  for (const box of /** @type {HTMLInputElement[]} */ (all("#menu [type=checkbox]"))) {
    const name = /** @type {import("./settings.js").Switch} */ (box.name);
    settings.subscribe(() => {
      box.checked = settings.values[name];
    });
    box.addEventListener("change", () => {
      settings.update({ [name]: box.checked });
      if (name === "sound") playSound("run", settings);
    });
  }
}
