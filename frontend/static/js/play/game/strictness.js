/** For a player to whom it matters: shows whether a ranked game is still strict, and asks once before that ends. */

import { all, one } from "../../shared/dom.js";
import { closeDialogs, openDialog } from "../page/dialogs.js";

/**
 * @param {import("../table/table.js").Table} table
 * @param {import("../session/session.js").Session} session
 * @param {import("../page/settings.js").Settings} settings
 */
export function showStrictness(table, session, settings) {
  const [badge, game] = [one("#strict"), one("#game")];
  const neverAsk = /** @type {HTMLInputElement} */ (one("#end-strict input"));

  const matters = () => settings.values.askStrict || Boolean(document.getElementById("strict-club"));

  function show() {
    if (!session.state) return;
    const required = Boolean(session.state.strict_required);
    const shown = session.strict && (required || matters());
    if (badge.hidden === shown) badge.hidden = !shown;
    game.classList.toggle("strict-required", required);
  }

  settings.subscribe(() => {
    session.asksFirst = matters();
    show();
  });
  session.on("change", show);
  session.on("endsStrict", (wanted) => {
    for (const words of all("#end-strict [data-if]")) words.hidden = words.dataset.if !== wanted;
    const askedAt = session.position?.seq;
    one("#end-strict [data-agrees]").onclick = () => {
      closeDialogs();
      if (neverAsk.checked) settings.update({ askStrict: false });
      // The game may have moved on in another tab, and the answer was about this position.
      if (session.position?.seq !== askedAt) return;
      session.asksFirst = false;
      if (wanted === "peek") table.onIntent(["undo"]);
      else session.requestHint();
    };
    neverAsk.checked = false;
    openDialog("end-strict");
  });
}
