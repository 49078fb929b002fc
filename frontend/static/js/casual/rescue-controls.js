/** The buttons that ask for a rescue, and the note that says what came of it. */

import { closeDialogs } from "../play/page/dialogs.js";
import { all, one } from "../shared/dom.js";

/** @param {import("../play/session/session.js").Session} session @param {import("./local-transport.js").LocalTransport} transport @param {import("../play/table/messages.js").Messages} messages */
export function setUpRescue(session, transport, messages) {
  const note = one("#rescued");
  /** The position that the note is about, and the one for which an answer is awaited. @type {(string | null)[]} */
  let [told, awaited] = [null, null];

  /** @param {import("./rescue.js").Outcome | "looking" | null} outcome */
  function tell(outcome) {
    messages.toggle(note, false);
    for (const words of all("[data-outcome]", note)) words.hidden = words.dataset.outcome !== outcome;
    told = transport.mark;
    messages.toggle(note, Boolean(outcome));
  }

  async function press() {
    const { mark } = transport;
    closeDialogs();
    if (awaited === mark) return;
    awaited = mark;
    tell("looking");
    const outcome = await import("./rescue.js").then(({ rescue }) => rescue(transport)).catch(() => "none");
    if (awaited !== mark) return;
    awaited = null;
    tell(/** @type {import("./rescue.js").Outcome | null} */ (outcome));
  }

  for (const button of all("[data-rescue]")) button.addEventListener("click", press);
  session.on("change", () => told !== transport.mark && messages.toggle(note, false));
  // With no hint left the game is as good as lost, though that is not proved.
  session.on("hints", ({ actions }) => {
    if (actions.length) return;
    messages.clearFlash();
    messages.toggle(note, false);
    messages.toggle(one("#dead-end"), true);
  });
}
