/** Resigning and restarting, with a question first, since neither can be undone. */

import { all, one } from "../../shared/dom.js";
import { start } from "../../shared/start.js";
import { closeDialogs } from "../page/dialogs.js";
import { askToGiveUp } from "./give-up.js";

/** @param {import("../table/table.js").Table} table @param {import("../session/session.js").Session} session @param {any} config */
export function setUpResigning(table, session, config) {
  const restartButton = one("#restart");
  let restarting = false;

  /** @param {boolean} again Whether to start the deal again, once the server has stored the resignation. */
  function giveUp(again) {
    closeDialogs();
    restarting = again;
    if (session.position?.status === "playing") session.act(["resign"]);
    else follow();
  }

  /** @param {boolean} again */
  function ask(again) {
    if (session.position?.status !== "playing") giveUp(again);
    else askToGiveUp(again ? "restart" : "resign", () => giveUp(again));
  }

  function follow() {
    const playing = session.position?.status === "playing";
    for (const element of all("[data-while-playing]")) element.hidden = !playing;
    restartButton.hidden = !session.position?.seq && playing;
    if (!restarting || !session.ended) return;
    restarting = false;
    start(restartButton, config.urls.start, { deal: config.deal.id }, (text) => table.messages.flash(text));
  }

  restartButton.addEventListener("click", () => ask(true));
  for (const button of all("[data-resign]")) button.addEventListener("click", () => ask(false));
  session.on("change", () => table.whenSettled(follow));
}
