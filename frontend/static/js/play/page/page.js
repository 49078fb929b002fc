/** What every page with a table has around it: the score line, the menu, dialogs and full screen. */

import { unreachableText } from "../../shared/api.js";
import { all, one, write } from "../../shared/dom.js";
import { ignoreRepeatedPresses } from "../../shared/double-tap.js";
import { isolated } from "../../shared/isolated.js";
import { toast } from "../../shared/toast.js";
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
  isolated(() => setUpFullScreen(settings));
  addShortcuts(table, { "?": () => openDialog("keys"), f: () => toggleFullScreen(settings) });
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
    // One box can stand for several settings, as the classic look does.
    const names = /** @type {import("./settings.js").Switch[]} */ (box.name.split(" "));
    settings.subscribe(() => {
      box.checked = names.every((name) => settings.values[name]);
    });
    box.addEventListener("change", () => {
      settings.update(Object.fromEntries(names.map((name) => [name, box.checked])));
      if (box.name === "sound") playSound("run", settings);
    });
  }
  for (const button of all("[data-opens=statistics]")) {
    button.addEventListener("click", () => {
      import("../../casual/statistics.js").then(
        ({ showStatistics }) => showStatistics(),
        () => toast(unreachableText()),
      );
    });
  }
}
