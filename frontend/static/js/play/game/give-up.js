/** The question that comes before a game is given up, since that cannot be undone. */

import { all, one } from "../../shared/dom.js";
import { closeDialogs, openDialog } from "../page/dialogs.js";

/** @param {string} kind Picks the button's words, by their `data-if`. @param {() => void} agreed */
export function askToGiveUp(kind, agreed) {
  for (const words of all("#give-up [data-if]")) words.hidden = words.dataset.if !== kind;
  one("#give-up .danger").onclick = () => {
    closeDialogs();
    agreed();
  };
  openDialog("give-up");
}
