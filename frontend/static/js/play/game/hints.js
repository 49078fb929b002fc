/** Hints: one request for each position, then each press shows the next choice on the table. */

import { one, write } from "../../shared/dom.js";
import { gettext, interpolate } from "../../shared/i18n.js";
import { describeAction } from "../table/descriptions.js";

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
  /** The reply for the position on the table. @type {import("../session/session.js").Message | null} */
  #reply = null;
  #shown = -1;
  /** The `id` of the casual game that the reply is for. @type {string | undefined} */
  #game;

  /** @param {import("../table/table.js").Table} table @param {import("../session/session.js").Session} session */
  constructor(table, session) {
    this.table = table;
    this.session = session;
    this.#button.addEventListener("click", () => this.next());
    one("#play-hint").addEventListener("click", () => this.play());
    session.on("hints", (reply) => this.#receive(reply));
    session.on("change", () => this.#follow());
  }

  next() {
    if (this.#reply) this.#show(this.#reply, (this.#shown + 1) % this.#reply.actions.length);
    else this.session.requestHint();
  }

  /** Make the hint that is showing. */
  play() {
    if (this.#reply && !this.#note.hidden) this.table.onIntent(this.#reply.actions[this.#shown]);
  }

  /** Take the hint, and any passing message, off the table. */
  close() {
    this.#shown = -1;
    this.table.unmark();
    this.table.messages.clearFlash();
    this.table.messages.toggle(this.#note, false);
  }

  /** @param {import("../session/session.js").Message} reply */
  #receive(reply) {
    if (!reply.actions.length) return this.table.messages.flash(gettext("No move helps here. Undo, or resign."));
    [this.#reply, this.#game] = [reply, this.session.state.id];
    this.#show(reply, 0);
  }

  /** @param {import("../session/session.js").Message} reply @param {number} index */
  #show({ actions, reasons }, index) {
    this.#shown = index;
    const values = { number: index + 1, count: actions.length, reason: explain(reasons[index]) };
    write(one("#hint-reason"), interpolate(gettext("Hint %(number)s of %(count)s: %(reason)s."), values));
    write(one("#hint-action"), describeAction(this.table.view, actions[index]));
    this.table.messages.clearFlash();
    this.#note.hidden = true;
    this.table.messages.toggle(this.#note, true);
    this.table.suggest(actions[index]);
  }

  #follow() {
    const { position, state, awaitedHint } = this.session;
    this.#button.setAttribute("aria-busy", String(awaitedHint !== null));
    if (state) write(this.#taken, state.hints);
    if (this.#reply?.seq === position?.seq && this.#game === state?.id && position?.status === "playing") return;
    this.#reply = null;
    this.table.messages.toggle(this.#note, false);
  }
}
