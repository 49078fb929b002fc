/** Resigning and restarting, with a question first, since neither can be undone. */

import { all, one } from "../../shared/dom.js";
import { start } from "../../shared/start.js";
import { closeDialogs } from "../page/dialogs.js";
import { askToGiveUp } from "./give-up.js";

/** @param {import("../session/session.js").Session} session @param {import("../table/messages.js").Messages} messages @param {any} config */
export function setUpResigning(session, messages, config) {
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
    start(restartButton, config.urls.start, { deal: config.deal.id }, (text) => messages.flash(text));
  }

  restartButton.addEventListener("click", () => ask(true));
  for (const button of all("[data-resign]")) button.addEventListener("click", () => ask(false));
  session.on("change", follow);
}
