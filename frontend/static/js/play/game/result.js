/** The panel that ends a game. It calls a result saved, and offers what follows, only once the server has it. */

import { get } from "../../shared/api.js";
import { clock } from "../../shared/clock.js";
import { all, one, write } from "../../shared/dom.js";
import { gettext, interpolate, ngettext } from "../../shared/i18n.js";
import { share } from "../../shared/share.js";
import { start } from "../../shared/start.js";
import { isFinal } from "../page/load.js";
import { scoreOf } from "../rules.js";
import { droppedText } from "./refusals.js";

/** The least time between two requests, however busy the challenge is. */
const REFRESH_MS = 2000;

/** @param {number} moves @param {number} par */
function againstPar(moves, par) {
  const count = Math.abs(moves - par);
  if (!count) return gettext("Exactly on par.");
  const under = ngettext("%(count)s move under par.", "%(count)s moves under par.", count);
  const over = ngettext("%(count)s move over par.", "%(count)s moves over par.", count);
  return interpolate(moves < par ? under : over, { count });
}

/** @param {{place: number, placed: number, open: boolean}} challenge */
function placeText({ place, placed, open }) {
  const text = open ? gettext("Place %(place)s of %(placed)s so far") : gettext("Place %(place)s of %(placed)s");
  return interpolate(text, { place, placed });
}

export class Result {
  #panel = one("#result");
  #reopen = one("#show-result");
  /** The reply of GET /api/games/<id> since the game ended. @type {any} */
  #summary = null;
  #asking = false;
  /** Whether the standings have changed since the request that is on its way was made. */
  #outdated = false;
  #dropped = "";
  #status = "";

  /** @param {import("../session/session.js").Session} session @param {import("../table/table.js").Table} table @param {any} config */
  constructor(session, table, config) {
    this.session = session;
    this.table = table;
    this.config = config;
    session.on("change", () => this.#follow());
    session.on("dropped", (count, cause) => {
      if (!session.ended) return;
      this.#dropped = droppedText(count, cause);
      this.#fill();
    });
    this.#reopen.addEventListener("click", () => this.#open(this.#panel.hidden === true));
    one("#hide-result").addEventListener("click", () => this.#open(false));
    one("#share").addEventListener("click", () => share({ text: this.#summary.share }));
    const [challenge, carryOn] = [one("#challenge"), one("#carry-on")];
    challenge.addEventListener("click", () => start(challenge, config.urls.challenge, { game: config.id, seats: 2 }));
    carryOn.addEventListener("click", () =>
      start(carryOn, config.urls.start, { game: config.id, at: session.state.seq }),
    );
  }

  /** Ask again for the place and the rank, which others may have changed. */
  async refresh() {
    if (!this.session.ended) return;
    this.#outdated = this.#asking;
    if (this.#asking) return;
    this.#asking = true;
    const summary = await get(this.config.urls.game).catch((error) => {
      this.#outdated = !isFinal(error);
    });
    setTimeout(() => {
      this.#asking = false;
      if (this.#outdated) this.refresh();
    }, REFRESH_MS);
    if (!summary) return;
    const first = !this.#summary;
    this.#summary = summary;
    this.#fill();
    if (first) this.table.messages.readOut(one("#result-news"));
  }

  #follow() {
    const status = this.session.position?.status ?? "playing";
    const changed = status !== this.#status;
    // A game that had already ended when the page opened needs no pause for its last animation.
    if (changed) this.#panel.classList.toggle("after-win", status === "won" && this.#status === "playing");
    if (this.session.position) this.#status = status;
    if (changed) this.#reopen.hidden = status === "playing";
    if (status !== "playing") this.#fill();
    if (changed) this.#open(status !== "playing", false);
    if (!this.#summary && !this.#asking) this.refresh();
  }

  /** @param {boolean} open */
  #open(open, asked = true) {
    if (asked) this.#panel.classList.remove("after-win");
    this.#panel.hidden = !open;
    this.table.stage.classList.toggle("showing-result", open);
    this.#reopen.setAttribute("aria-expanded", String(open));
    if (open) one("h2", this.#panel).focus({ preventScroll: true });
    else if (asked) this.#reopen.focus();
  }

  #fill() {
    const { position, state, ended } = this.session;
    const summary = this.#summary;
    if (!position) return;
    const { status, moves, view } = position;
    const challenge = summary?.challenge;
    /** What each part of the panel waits for, by the names in its `data-if`. @type {Record<string, unknown>} */
    const facts = {
      [status]: true,
      unwon: status !== "won",
      unexpired: status !== "expired",
      saving: !ended,
      saved: ended,
      practice: !state.ranked,
      dropped: this.#dropped,
      // Beside the deal's rank, being first of one says nothing.
      place: challenge?.place && (!challenge.friendly || challenge.placed > 1),
      entry: summary?.entry,
      percentile: summary?.entry && summary.total > 1 && summary.percentile,
      struck: summary?.struck,
      share: summary?.share && !summary.struck,
      sealed: summary?.sealed,
      unsealed: summary && !summary.sealed,
      challengeable: summary && state.ranked && !challenge,
      sameCards: summary?.rankable,
      freshCards: !summary?.rankable,
    };
    for (const part of all("[data-if]", this.#panel)) {
      part.hidden = !part.dataset.if?.split(" ").every((name) => facts[name]);
    }
    /** @type {Record<string, string | number>} */
    const figures = {
      score: scoreOf(moves, view),
      moves,
      time: ended ? clock(state.elapsed_ms) : "…",
      dropped: this.#dropped,
      place: challenge?.place ? placeText(challenge) : "",
      par: againstPar(moves, this.config.deal.par),
      rank: interpolate(gettext("Rank %(rank)s of %(total)s"), { rank: summary?.entry?.rank, total: summary?.total }),
      percentile: interpolate(gettext("Ahead of %(part)s%% of the other players"), { part: summary?.percentile }),
    };
    for (const part of all("[data-figure]", this.#panel)) write(part, figures[part.dataset.figure ?? ""]);
  }
}
