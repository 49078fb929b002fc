/** The panel that ends any game: when it opens, and how the parts of play/result_panel.html are filled in. */

import { clock } from "../../shared/clock.js";
import { all, one, write } from "../../shared/dom.js";
import { DOUBLE_TAP_MS } from "../../shared/double-tap.js";
import { outcome } from "../../shared/outcome.js";
import { scoreOf, turnedIn } from "../rules.js";

/** How many choices stand outside the fold. */
const IN_SIGHT = 2;

/**
 * @typedef {object} Description
 * @property {Record<string, unknown>} facts A part shows once each name in its `data-if` holds.
 * @property {Record<string, string | number>} figures By `data-figure`. Each is also a fact, which holds unless it is empty.
 */

export class ResultPanel {
  #panel = one("#result");
  #reopen = one("#show-result");
  #status = "";
  #choices = all("#result-choices > *");

  /** @param {import("../session/session.js").Session} session @param {import("../table/table.js").Table} table @param {() => Description} describe */
  constructor(session, table, describe) {
    this.session = session;
    this.table = table;
    this.describe = describe;
    const follow = () => this.#follow();
    session.on("change", () => table.whenSettled(follow));
    this.#reopen.addEventListener("click", () => this.#open(this.#panel.hidden === true));
    one("#hide-result").addEventListener("click", () => this.#open(false));
    // Other scripts show and hide choices too.
    const observer = new MutationObserver(() => this.#arrange());
    for (const choice of this.#choices) observer.observe(choice, { attributeFilter: ["hidden"] });
    this.#arrange();
    const more = one("details", this.#panel);
    // On a phone, what it opens lies below the panel's edge.
    more.addEventListener(
      "toggle",
      () => more.hasAttribute("open") && this.#panel.scrollTo(0, this.#panel.scrollHeight),
    );
  }

  fill() {
    const { position, state, ended } = this.session;
    if (!position || !state || position.status === "playing") return;
    const { status, moves, view } = position;
    const described = this.describe();
    const time = ended ? clock(state.elapsed_ms) : "…";
    const counts = { runs: view.runs.length, turned: turnedIn(view), moves };
    /** @type {Description["figures"]} */
    const figures = { outcome: outcome(counts), score: scoreOf(moves, view), moves, time, ...described.figures };
    const facts = { ...figures, [status]: true, ...described.facts };
    for (const part of all("[data-if]", this.#panel)) {
      part.hidden = !part.dataset.if
        ?.split(" ")
        .every((name) => (name[0] === "!" ? !facts[name.slice(1)] : facts[name]));
    }
    for (const part of all("[data-figure]", this.#panel)) write(part, figures[part.dataset.figure ?? ""]);
  }

  /** The first choice that shows is the main button. A choice that is in its place is not moved, so it keeps the focus. */
  #arrange() {
    const shown = this.#choices.filter((choice) => !choice.hidden);
    // A finger on its way to the main button must not press another that has just taken its place.
    const replaced = !this.#panel.hidden && !shown[0]?.matches(".primary");
    if (replaced) shown[0]?.animate({ pointerEvents: ["none", "none"] }, DOUBLE_TAP_MS);
    for (const choice of this.#choices) choice.classList.toggle("primary", choice === shown[0]);
    const places = { "#result-choices": shown.slice(0, IN_SIGHT), "#result-folded": shown.slice(IN_SIGHT) };
    for (const [selector, choices] of Object.entries(places)) {
      const place = one(selector);
      for (const [index, choice] of choices.entries()) {
        const there = all(":scope > :not([hidden])", place)[index];
        if (there !== choice) place.insertBefore(choice, there ?? null);
      }
    }
  }

  #follow() {
    const status = this.session.position?.status ?? "playing";
    this.fill();
    if (status === this.#status || !this.session.position) return;
    // A game that had already ended when the page opened needs no pause for its last animation.
    this.#panel.classList.toggle("after-win", status === "won" && this.#status === "playing");
    this.#status = status;
    this.#reopen.hidden = status === "playing";
    one("details", this.#panel).removeAttribute("open");
    this.#open(status !== "playing", false);
  }

  /** @param {boolean} open */
  #open(open, asked = true) {
    const focused = this.#panel.contains(document.activeElement);
    if (asked) this.#panel.classList.remove("after-win");
    this.#panel.hidden = !open;
    this.table.stage.classList.toggle("showing-result", open);
    this.#reopen.setAttribute("aria-expanded", String(open));
    if (open) one("h2", this.#panel).focus({ preventScroll: true });
    else if (asked) this.#reopen.focus();
    else if (focused) one('.pile[tabindex="0"]', this.table.root).focus({ preventScroll: true });
  }
}
