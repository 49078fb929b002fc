/** Resigning and restarting, with a question first, since neither can be undone. */

import { all, one } from "../../shared/dom.js";
import { start } from "../../shared/start.js";
import { closeDialogs, openDialog } from "../page/dialogs.js";

/** @param {import("../session/session.js").Session} session @param {import("../table/messages.js").Messages} messages @param {any} config */
export function setUpResigning(session, messages, config) {
  const restartButton = one("#restart");
  let restarting = false;
  let asked = () => {};

  /** @param {boolean} again Whether to start the deal again, once the server has stored the resignation. */
  function giveUp(again) {
    closeDialogs();
    restarting = again;
    if (session.position?.status === "playing") session.act(["resign"]);
    else follow();
  }

  /** @param {boolean} again */
  function ask(again) {
    if (session.position?.status !== "playing") return giveUp(again);
    asked = () => giveUp(again);
    for (const words of all("#give-up [data-if]")) words.hidden = (words.dataset.if === "restart") !== again;
    openDialog("give-up");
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
  one("#give-up .danger").addEventListener("click", () => asked());
  session.on("change", follow);
}
