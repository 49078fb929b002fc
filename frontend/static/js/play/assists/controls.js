/** The buttons and keys for redo and for finishing, at any table that is played on. */

import { one, write } from "../../shared/dom.js";
import { gettext, interpolate, ngettext } from "../../shared/i18n.js";
import { addShortcuts } from "../table/shortcuts.js";
import { Finisher } from "./finisher.js";
import { Redo } from "./redo.js";

/** @typedef {import("../table/table.js").Table} Table @typedef {import("../session/session.js").Session} Session */

/** @param {Table} table @param {Session} session */
export function setUpRedo(table, session) {
  const [redo, button] = [new Redo(session), one("#redo")];
  function press() {
    const { action } = redo;
    if (!table.playable) return;
    if (action) table.onIntent(action);
    else if (!session.pending.length) table.messages.flash(gettext("There is nothing to redo."));
  }
  const follow = () => button.setAttribute("aria-disabled", String(!redo.action));
  session.on("change", () => table.whenSettled(follow));
  button.addEventListener("click", press);
  addShortcuts(table, { y: press, "ctrl+y": press, "ctrl+shift+z": press });
}

/** @param {Table} table @param {Session} session */
export function setUpFinishing(table, session) {
  // A move that is not made stops it, so opening a dialog does.
  const finisher = new Finisher(session, (move) => {
    if (table.playable && !document.querySelector("dialog[open]")) table.onIntent(move);
  });
  const note = one("#finish");
  const [words, button] = [one("p", note), one("button", note)];
  const toggle = () => (finisher.running ? finisher.stop() : finisher.start());
  finisher.onChange = () => {
    const { running, line } = finisher;
    const count = line.length;
    const offer = ngettext("You can win in %(count)s move.", "You can win in %(count)s moves.", count);
    write(words, running ? gettext("Finishing the game…") : interpolate(offer, { count }));
    write(button, running ? gettext("Stop") : gettext("Finish for me"));
    table.messages.toggle(note, count > 0);
  };
  button.addEventListener("click", toggle);
  table.layer.addEventListener("pointerdown", () => finisher.running && finisher.stop());
  addEventListener("keydown", ({ key }) => key === "Escape" && finisher.running && finisher.stop());
  addShortcuts(table, { e: toggle });
}
