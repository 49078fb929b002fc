/** What the result panel says of a server's game. It calls a result saved, and offers what follows, only once the server has it. */

import { get } from "../../shared/api.js";
import { make, one, verbatim } from "../../shared/dom.js";
import { gettext, interpolate, ngettext } from "../../shared/i18n.js";
import { share } from "../../shared/share.js";
import { start } from "../../shared/start.js";
import { isFinal } from "../page/load.js";
import { droppedText } from "./refusals.js";
import { ResultPanel } from "./result-panel.js";

/** The least time between two requests, however busy the board or the challenge is. */
const REFRESH_MS = 2000;

/** @param {number} moves @param {number} par */
function againstPar(moves, par) {
  const count = Math.abs(moves - par);
  if (!count) return gettext("Exactly on par.");
  const under = ngettext("%(count)s move under par.", "%(count)s moves under par.", count);
  const over = ngettext("%(count)s move over par.", "%(count)s moves over par.", count);
  return interpolate(moves < par ? under : over, { count });
}

/** @param {API.Placing} challenge */
function placeText({ place, placed, open }) {
  const text = open ? gettext("Place %(place)s of %(placed)s so far") : gettext("Place %(place)s of %(placed)s");
  return place ? interpolate(text, { place, placed }) : "";
}

/** What a daily added to the player's week, and its rank among strict games. @param {API.GameDetail} summary */
function earnedText({ points, strict_rank }) {
  const earned = points && interpolate(ngettext("+%(points)s point", "+%(points)s points", points), { points });
  const strict = strict_rank && interpolate(gettext("Strict board: %(rank)s of %(total)s"), { ...strict_rank });
  return [earned, strict].filter(Boolean).join(" · ");
}

/** @param {API.Yardstick[]} yardsticks */
function botsText(yardsticks) {
  if (!yardsticks.some(({ you }) => you)) return "";
  const names = yardsticks.filter(({ you }) => you === "ahead").map(({ name }) => name);
  if (!names.length) return gettext("You did not beat a house bot this time.");
  if (names.length === yardsticks.length) return gettext("You beat every house bot!");
  return interpolate(gettext("Bots you beat: %(names)s"), { names: names.join(", ") });
}

/** @param {string} selector Where they go. @param {API.ClubLink[]} clubs */
function linkClubs(selector, clubs) {
  const links = clubs.map(({ name, url }) => Object.assign(make("a", "", verbatim(name)), { href: url }));
  one(selector).replaceChildren(...links.flatMap((link, index) => (index ? [" · ", link] : [link])));
}

export class Result {
  #panel;
  /** The reply of GET /api/games/<id> since the game ended. @type {API.GameDetail | null} */
  #summary = null;
  #asking = false;
  /** Whether the standings have changed since the request that is on its way was made. */
  #outdated = false;
  #dropped = "";
  #winRate = "";
  /** @type {Promise<import("../../shared/page-socket.js").PageSocket> | undefined} */
  #socket;

  /** @param {import("../session/session.js").Session} session @param {import("../table/table.js").Table} table @param {any} config */
  constructor(session, table, config) {
    this.session = session;
    this.table = table;
    this.config = config;
    this.#panel = new ResultPanel(session, table, () => this.#describe());
    session.on("change", () => this.#summary || this.#asking || this.refresh());
    session.on("dropped", (count, cause) => {
      if (!session.ended) return;
      this.#dropped = droppedText(count, cause);
      this.#panel.fill();
    });
    one("#share").addEventListener("click", () => share({ text: this.#summary?.share ?? "" }));
    const [challenge, carryOn] = [one("#challenge"), one("#carry-on")];
    challenge.addEventListener("click", () => start(challenge, config.urls.challenge, { game: config.id, seats: 2 }));
    carryOn.addEventListener("click", () =>
      start(carryOn, config.urls.start, { game: config.id, at: session.state?.seq }),
    );
  }

  /** Ask again for the place and the rank, which others may have changed. */
  async refresh() {
    if (!this.session.ended) return;
    this.#outdated = this.#asking;
    if (this.#asking) return;
    this.#asking = true;
    /** @type {Promise<API.GameDetail>} */
    const asked = get(this.config.urls.game);
    const summary = await asked.catch((error) => {
      this.#outdated = !isFinal(error);
    });
    setTimeout(() => {
      this.#asking = false;
      if (this.#outdated) this.refresh();
    }, REFRESH_MS);
    if (!summary) return;
    const first = !this.#summary;
    this.#summary = summary;
    this.#panel.fill();
    if (summary.ticket) this.#watch(summary.ticket).catch(() => {});
    if (!first) return;
    if (summary.clubs.length) linkClubs("#result-clubs", summary.clubs);
    if (summary.strict_clubs_missed.length) linkClubs("#result-clubs-missed", summary.strict_clubs_missed);
    this.table.messages.readOut(one("#result-news"));
    if (this.config.deal.daily) this.#addWinRate().catch(() => {});
  }

  /** @param {string} ticket */
  async #watch(ticket) {
    this.#socket ??= import("../../shared/page-socket.js").then(
      ({ PageSocket, withRank }) =>
        new PageSocket({
          changed: () => this.refresh(),
          board: (update) => {
            const summary = /** @type {API.GameDetail} */ (this.#summary);
            const { rank, total, percentile } = update;
            if (update.name === "strict") summary.strict_rank = rank ? { rank, total } : null;
            else {
              const share = summary.share && withRank(summary.share, update);
              Object.assign(summary, { entry: summary.entry && { ...summary.entry, rank }, total, percentile, share });
            }
            this.#panel.fill();
          },
        }),
    );
    (await this.#socket).listen(ticket);
  }

  async #addWinRate() {
    const { sendFinished, winRateText } = await import("../../casual/win-rate.js");
    await sendFinished(true);
    this.#winRate = winRateText(this.config.deal.suits);
    this.#panel.fill();
  }

  #describe() {
    const { state, ended } = this.session;
    const { status, moves } = /** @type {import("../session/prediction.js").Position} */ (this.session.position);
    const summary = this.#summary;
    const challenge = summary?.challenge;
    const facts = {
      unexpired: status !== "expired",
      saving: !ended,
      saved: ended,
      practice: !state?.ranked,
      // Beside the deal's rank, being first of one says nothing.
      place: challenge?.place && (!challenge.friendly || challenge.placed > 1),
      entry: summary?.entry,
      percentile: summary?.entry && summary.total > 1 && summary.percentile,
      struck: summary?.struck,
      clubs: summary?.clubs.length,
      clubsMissed: summary?.strict_clubs_missed.length,
      share: summary?.share && !summary.struck,
      sealed: summary?.sealed,
      unsealed: summary && !summary.sealed,
      challengeable: summary && state?.ranked && (!challenge || challenge.friendly),
      sameCards: summary?.rankable,
      freshCards: !summary?.rankable,
    };
    const [rank, total] = [summary?.entry?.rank ?? 0, summary?.total ?? 0];
    const figures = {
      winRate: this.#winRate,
      dropped: this.#dropped,
      earned: summary ? earnedText(summary) : "",
      bots: summary && !summary.struck ? botsText(summary.yardsticks) : "",
      place: challenge ? placeText(challenge) : "",
      par: againstPar(moves, this.config.deal.par),
      rank: interpolate(gettext("Rank %(rank)s of %(total)s"), { rank, total }),
      percentile: interpolate(gettext("Ahead of %(part)s%% of the others"), { part: summary?.percentile ?? 0 }),
    };
    return { facts, figures };
  }
}
