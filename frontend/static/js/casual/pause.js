/** Pausing: the clock stops while the cards are covered, and while the page is out of sight. */

import { openDialog } from "../play/page/dialogs.js";
import { addShortcuts, nameOf } from "../play/table/shortcuts.js";
import { one } from "../shared/dom.js";
import { read, remove, save } from "./storage.js";

/** @param {import("../play/table/table.js").Table} table @param {import("./local-transport.js").LocalTransport} transport */
export function setUpPausing(table, transport) {
  // A modal dialog keeps every tap and key from the table.
  const dialog = /** @type {HTMLDialogElement} */ (one("#paused"));

  function follow() {
    table.stage.classList.toggle("paused", dialog.open);
    transport.pause(dialog.open || document.hidden);
  }

  function pause() {
    if (!table.playable) return;
    openDialog(dialog.id);
    save("paused", transport.mark);
    follow();
  }

  one("#pause").addEventListener("click", pause);
  addShortcuts(table, { p: pause });
  // Shortcuts rest while a dialog is open, and the focus need not be inside it.
  addEventListener("keydown", (event) => {
    const { defaultPrevented, repeat, ctrlKey, metaKey, altKey } = event;
    if (!dialog.open || !table.settings.shortcuts || defaultPrevented || repeat || ctrlKey || metaKey || altKey) return;
    if (nameOf(event) === "p") dialog.close();
  });
  dialog.addEventListener("close", () => {
    remove("paused");
    follow();
  });
  document.addEventListener("visibilitychange", follow);
  addEventListener("pageshow", follow);
  addEventListener("pagehide", () => transport.pause(true));
  if (transport.mark && read("paused") === transport.mark) pause();
  follow();
}
