/** Resigning, restarting and going on as practice, with a question first, since none can be undone. */

import { all, one } from "../../shared/dom.js";
import { start } from "../../shared/start.js";
import { closeDialogs, openDialog } from "../page/dialogs.js";
import { addShortcuts } from "../table/shortcuts.js";
import { askToGiveUp } from "./give-up.js";

/** @param {import("../table/table.js").Table} table @param {import("../session/session.js").Session} session @param {any} config */
export function setUpResigning(table, session, config) {
  const restartButton = one("#restart");
  /** The body of POST /api/games for the game that follows, once the server has stored the resignation. @type {object | null} */
  let next = null;

  /** @param {object | null} following */
  function giveUp(following) {
    closeDialogs();
    next = following;
    if (session.position?.status === "playing") session.act(["resign"]);
    else follow();
  }

  /** @param {boolean} again Whether to start the deal again. */
  function ask(again) {
    const agreed = () => giveUp(again ? { deal: config.deal.id } : null);
    if (session.position?.status !== "playing") agreed();
    else askToGiveUp(again ? "restart" : "resign", agreed);
  }

  function practise() {
    // The game may have ended behind the question, by its deadline or in another tab.
    const { status, seq } = /** @type {import("../session/prediction.js").Position} */ (session.position);
    giveUp(status === "won" ? null : { game: config.id, at: seq - Number(status === "resigned") });
  }

  function follow() {
    const playing = session.position?.status === "playing";
    for (const element of all("[data-while-playing]")) element.hidden = !playing;
    restartButton.hidden = !session.position?.seq && playing;
    // A resignation that met another tab's move was dropped, and a later ending must not start a game.
    if (playing) next = null;
    if (!next || !session.ended) return;
    start(restartButton, config.urls.start, next, (text) => table.messages.flash(text));
    next = null;
  }

  restartButton.addEventListener("click", () => ask(true));
  for (const button of all("[data-resign]")) button.addEventListener("click", () => ask(false));
  one("#practise").addEventListener("click", practise);
  session.on("outOfHints", () => openDialog("no-hints"));
  // This game is kept whatever is played next, so the key offers the choices and ends nothing.
  addShortcuts(table, { f2: () => openDialog("new-game") });
  session.on("change", () => table.whenSettled(follow));
}
