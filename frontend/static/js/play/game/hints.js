/** Hints: one request for each position, then each press shows the next choice. A walk through a plan needs no request. */

import { all, one, write } from "../../shared/dom.js";
import { gettext, interpolate, ngettext } from "../../shared/i18n.js";
import { advance, sameView } from "../rules.js";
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

/** What a plan of several steps is for, and what it costs. @param {API.Plan} plan */
function aimsOf({ goal, runs, joins, empty_before: before, empty_after: after }) {
  const aims = [];
  if (runs) aims.push(gettext("completes a run"));
  if (goal === "turn") aims.push(gettext("turns a card"));
  if (goal === "deal") aims.push(gettext("gets ready to deal"));
  if (!aims.length) aims.push(gettext("puts the cards in better order"));
  if (after > before) aims.push(gettext("frees a column"));
  else if (after < before) aims.push(gettext("uses up an empty column"));
  else if (before) aims.push(gettext("keeps the empty column"));
  else if (joins > 0) aims.push(gettext("builds in suit"));
  else if (joins < 0) aims.push(gettext("splits a suit"));
  const [last] = aims.splice(-1);
  return aims.length ? interpolate(gettext("%(first)s and %(last)s"), { first: aims.join(", "), last }) : last;
}

/** @param {API.Plan} plan @param {number} step How many of its actions have been made. */
function describePlan(plan, step) {
  const what = aimsOf(plan);
  if (step) {
    const values = { number: step + 1, count: plan.steps, what };
    return interpolate(gettext("Step %(number)s of %(count)s. This plan %(what)s."), values);
  }
  const count = plan.steps - Number(plan.goal === "deal");
  return interpolate(ngettext("%(count)s move: %(what)s.", "%(count)s moves: %(what)s.", count), { count, what });
}

export class Hints {
  #note = one("#hint-note");
  #button = one("#hint");
  #counts = all("[data-hints-left]");
  #walk = one("#walk-plan");
  /** Whether the next step of the plan is shown as soon as this one is made. */
  #walking = false;
  /** The view that the plan's step leads to. @type {import("../rules.js").View | null} */
  #expected = null;
  /** The reply for the position on the table. A walk makes its own, which has the plan's `step`. @type {import("../session/session.js").Message | null} */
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
    this.#walk.addEventListener("click", () => this.#toggleWalk());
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
    [this.#shown, this.#walking] = [-1, false];
    this.table.marks.clear();
    this.table.messages.clearFlash();
    this.table.messages.toggle(this.#note, false);
  }

  #toggleWalk() {
    if (this.#walking) return this.close();
    this.#walking = true;
    this.play();
  }

  /** @param {import("../session/session.js").Message} reply */
  #receive(reply) {
    if (!reply.actions.length) return this.table.messages.flash(gettext("No move helps here. Undo, or resign."));
    [this.#reply, this.#game] = [reply, this.session.state?.id];
    this.#show(reply, 0);
  }

  /** @param {import("../session/session.js").Message} reply @param {number} index */
  #show({ actions, reasons, plan, step = 0 }, index) {
    this.#shown = index;
    const long = !index && plan?.steps > step + 1;
    // The plan's last step is shown as any hint is, and ends the walk.
    this.#walking &&= long;
    const values = { number: index + 1, count: actions.length, reason: explain(reasons[index]) };
    const text = actions.length > 1 ? gettext("Choice %(number)s of %(count)s: %(reason)s.") : gettext("%(reason)s.");
    write(one("#hint-reason"), long || step ? describePlan(plan, step) : interpolate(text, values));
    write(this.#walk, this.#walking ? gettext("Stop") : gettext("Walk me through"));
    this.#walk.hidden = !long;
    this.#expected = long ? advance(this.table.view, actions[0]) : null;
    this.#note.classList.toggle("two-buttons", long);
    write(one("#hint-action"), describeAction(this.table.view, actions[index]));
    this.table.messages.clearFlash();
    this.#note.hidden = true;
    this.table.messages.toggle(this.#note, true);
    this.table.suggest(actions[index]);
  }

  #follow() {
    const { position, state, awaitedHint } = this.session;
    this.#button.setAttribute("aria-busy", String(awaitedHint !== null));
    const left = state?.hints_left ?? null;
    for (const part of this.#counts) {
      if (part.hidden !== (left === null)) part.hidden = left === null;
      write(one("b", part), left ?? "");
    }
    if (this.#reply?.seq === position?.seq && this.#game === state?.id && position?.status === "playing") return;
    const hinted = this.#reply;
    this.#reply = null;
    this.table.messages.toggle(this.#note, false);
    if (!hinted || !position || !this.#expected) return;
    // Any other move ends the walk.
    this.#walking &&= position.seq === hinted.seq + 1 && sameView(position.view, this.#expected);
    if (!this.#walking) return;
    const step = (hinted.step ?? 0) + 1;
    const reply = { ...hinted, seq: position.seq, actions: [hinted.plan.actions[step]], reasons: [], step };
    this.#reply = reply;
    // Drawing the move clears the table's marks, so the next step comes after it.
    this.table.whenSettled(() => this.#reply === reply && this.#walking && this.#show(reply, 0));
  }
}
