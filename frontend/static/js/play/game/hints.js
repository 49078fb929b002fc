/** Hints: one request for each position, then each press shows the next choice on the table. */

import { one, write } from "../../shared/dom.js";
import { gettext, interpolate } from "../../shared/i18n.js";
import { describeAction } from "../table/descriptions.js";
import { clearFlash, flash, stand } from "../table/messages.js";
import { refusalText } from "./refusals.js";

/** @param {string} reason */
function explain(reason) {
  /** @type {Record<string, string>} */
  const reasons = {
    completes_run: gettext("Completes a run"),
    turns_card: gettext("Turns a card"),
    frees_column: gettext("Frees a column"),
    builds_suit: gettext("Builds in suit"),
    builds_sequence: gettext("Puts cards in order"),
    leads_to_turn: gettext("Leads to turning a card"),
    leads_to_run: gettext("Leads to a completed run"),
    fills_column: gettext("Fills a column so that you can deal"),
    deal: gettext("Brings new cards"),
  };
  return reasons[reason] ?? gettext("Prepares a better move");
}

export class Hints {
  #note = one("#hint-note");
  #button = one("#hint");
  #taken = one("#hints-taken");
  /** The server's reply for the position on the table. @type {import("../session/socket-transport.js").Message | null} */
  #reply = null;
  #shown = -1;
  /** The `seq` of the position for which a hint has been asked, and has yet to come. @type {number | null} */
  #wanted = null;

  /** @param {import("../table/table.js").Table} table @param {import("../session/session.js").Session} session */
  constructor(table, session) {
    this.table = table;
    this.session = session;
    this.#button.addEventListener("click", () => this.next());
    one("#play-hint").addEventListener("click", () => this.play());
    session.on("hints", (reply) => this.#receive(reply));
    session.on("refused", () => this.#want(null));
    session.on("change", () => this.#follow());
  }

  next() {
    const { position, offline } = this.session;
    if (position?.status !== "playing") return;
    if (this.#reply) this.#show(this.#reply, (this.#shown + 1) % this.#reply.actions.length);
    else if (offline) flash(refusalText("offline"));
    else this.#want(position.seq);
  }

  /** Make the hint that is showing. */
  play() {
    if (this.#reply) this.table.onIntent(this.#reply.actions[this.#shown]);
  }

  /** Ask, unless a question is on its way. One that was lost with its socket is asked again. @param {number | null} seq */
  #want(seq) {
    const { connection } = this.session;
    this.#wanted = seq;
    this.#button.setAttribute("aria-busy", String(seq !== null));
    if (seq !== null && !connection.awaits("hint")) connection.send({ type: "hint" });
  }

  /** @param {import("../session/socket-transport.js").Message} reply */
  #receive(reply) {
    const current = reply.seq === this.session.position?.seq;
    if (reply.actions.length) write(this.#taken, this.session.state.hints + 1);
    this.#want(current ? null : this.#wanted);
    if (!current) return;
    if (!reply.actions.length) return flash(gettext("No move helps here. Undo, or resign."));
    this.#reply = reply;
    this.#show(reply, 0);
  }

  /** @param {import("../session/socket-transport.js").Message} reply @param {number} index */
  #show({ actions, reasons }, index) {
    this.#shown = index;
    const values = { number: index + 1, count: actions.length, reason: explain(reasons[index]) };
    write(one("#hint-reason"), interpolate(gettext("Hint %(number)s of %(count)s: %(reason)s."), values));
    write(one("#hint-action"), describeAction(this.table.view, actions[index]));
    clearFlash();
    this.#note.hidden = true;
    stand(this.#note, true);
    this.table.suggest(actions[index]);
  }

  #follow() {
    const { position, state, pending } = this.session;
    if (this.#wanted !== null) this.#want(this.#wanted === position?.seq ? this.#wanted : null);
    if (this.#reply?.seq === position?.seq && position?.status === "playing") return;
    if (state && !pending.length) write(this.#taken, state.hints);
    this.#reply = null;
    stand(this.#note, false);
  }
}
