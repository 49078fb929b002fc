/** Hints: one request for each position, then each press shows the next choice on the table. */

import { gettext, interpolate } from "../../site/i18n.js";
import { one, write } from "../dom.js";
import { clearFlash, flash, stand } from "../notes.js";
import { describeAction } from "../words.js";
import { reasonFor } from "./reasons.js";

/** @param {string} reason */
function explain(reason) {
  /** @type {Record<string, string>} */
  const reasons = {
    completes_run: gettext("Completes a run"),
    turns_card: gettext("Turns a card"),
    frees_column: gettext("Frees a column"),
    builds_suit: gettext("Builds in suit"),
    builds_sequence: gettext("Puts cards in order"),
    fills_column: gettext("Fills a column so that you can deal"),
    deal: gettext("Brings new cards"),
  };
  return reasons[reason] ?? gettext("Prepares a better move");
}

export class Hints {
  #note = one("#hint-note");
  #button = one("#hint");
  #taken = one("#hints-taken");
  /** The server's reply for the position on the table. @type {import("./connection.js").Message | null} */
  #reply = null;
  #shown = -1;

  /** @param {import("../table.js").Table} table @param {import("./session.js").Session} session */
  constructor(table, session) {
    this.table = table;
    this.session = session;
    this.#button.addEventListener("click", () => this.next());
    one("#play-hint").addEventListener("click", () => this.play());
    session.on("hints", (reply) => this.#receive(reply));
    session.on("refused", () => this.#button.removeAttribute("aria-busy"));
    session.on("change", () => this.#follow());
  }

  next() {
    const { position, connection } = this.session;
    if (position?.status !== "playing" || this.#button.hasAttribute("aria-busy")) return;
    if (this.#reply) this.#show(this.#reply, (this.#shown + 1) % this.#reply.actions.length);
    else if (connection.send({ type: "hint" })) this.#button.setAttribute("aria-busy", "true");
    else flash(reasonFor("offline"));
  }

  /** Make the hint that is showing. */
  play() {
    if (this.#reply) this.table.onIntent(this.#reply.actions[this.#shown]);
  }

  /** @param {import("./connection.js").Message} reply */
  #receive(reply) {
    this.#button.removeAttribute("aria-busy");
    if (reply.actions.length) write(this.#taken, this.session.state.hints + 1);
    if (reply.seq !== this.session.position?.seq) return;
    if (!reply.actions.length) return flash(gettext("No move helps here. Undo, or resign."));
    this.#reply = reply;
    this.#show(reply, 0);
  }

  /** @param {import("./connection.js").Message} reply @param {number} index */
  #show({ actions, reasons }, index) {
    this.#shown = index;
    this.table.suggest(actions[index]);
    const values = { number: index + 1, count: actions.length, reason: explain(reasons[index]) };
    write(one("#hint-reason"), interpolate(gettext("Hint %(number)s of %(count)s: %(reason)s."), values));
    write(one("#hint-action"), describeAction(this.table.view, actions[index]));
    clearFlash();
    this.#note.hidden = true;
    stand(this.#note, true);
  }

  #follow() {
    const { position, state, pending, connection } = this.session;
    if (!connection.ready) this.#button.removeAttribute("aria-busy");
    if (this.#reply?.seq === position?.seq && position?.status === "playing") return;
    if (state && !pending.length) write(this.#taken, state.hints);
    this.#reply = null;
    stand(this.#note, false);
  }
}
