/** What the result panel says of a server's game. It calls a result saved, and offers what follows, only once the server has it. */

import { get, unreachableText, within } from "../../shared/api.js";
import { botName } from "../../shared/bots.js";
import { now } from "../../shared/clock.js";
import { all, make, one, verbatim } from "../../shared/dom.js";
import { gettext, interpolate, ngettext } from "../../shared/i18n.js";
import { outcome } from "../../shared/outcome.js";
import { start, startChallenge } from "../../shared/start.js";
import { toast } from "../../shared/toast.js";
import { isFinal } from "../page/load.js";
import { droppedText } from "./refusals.js";
import { ResultPanel } from "./result-panel.js";

/** The least time between two requests, however busy the board or the challenge is. */
const REFRESH_MS = 2000;
/** How often to look whether the day has turned. A single timer would be late on a phone that has slept. */
const DAY_CHECK_MS = 5000;

/** How long the buttons wait for the lines about a link's sender, which lie above them. */
const SENDER_MS = 2000;

const loadSharing = () => import("../../shares/result.js");

/** @param {API.Placing} challenge */
function placeText({ place, placed, open }) {
  const text = open ? gettext("Place %(place)s of %(placed)s so far") : gettext("Place %(place)s of %(placed)s");
  return place ? interpolate(text, { place, placed }) : "";
}

/** @param {API.Yardstick[]} yardsticks */
function botsText(yardsticks) {
  const names = yardsticks.filter(({ you }) => you === "ahead").map(({ level }) => botName(level));
  if (!names.length) return "";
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
  /** Whether a request has come back, or failed. The buttons wait for that, so that none changes under a finger. */
  #answered = false;
  #challengeButtonsWork = false;
  #dayEndsAt;
  /** @type {Promise<import("../../shared/page-socket.js").PageSocket> | undefined} */
  #socket;

  /** @param {import("../session/session.js").Session} session @param {import("../table/table.js").Table} table @param {any} config */
  constructor(session, table, config) {
    this.session = session;
    this.table = table;
    this.config = config;
    this.#dayEndsAt = now() + config.day_ends_in_ms;
    this.#panel = new ResultPanel(session, table, () => this.#describe());
    setInterval(() => now() >= this.#dayEndsAt && this.#panel.fill(), DAY_CHECK_MS);
    session.on("change", () => this.#summary || this.#asking || this.refresh());
    session.on("dropped", (count, cause) => {
      if (!session.ended) return;
      this.#dropped = droppedText(count, cause);
      this.#panel.fill();
    });
    for (const button of all("#challenge")) {
      button.addEventListener("click", () => startChallenge(button, { game: config.id }));
    }
    const share = one("#share");
    share.addEventListener("click", () =>
      loadSharing().then(
        ({ shareResult }) => shareResult(share, () => config.id),
        () => toast(unreachableText()),
      ),
    );
    const carryOn = one("#carry-on");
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
    if (!summary) {
      this.#answered = true;
      return this.#panel.fill();
    }
    const first = !this.#summary;
    this.#summary = summary;
    await Promise.allSettled([
      this.#showVerdicts(summary, first),
      this.#workChallengeButtons(),
      first && this.#showSender(),
    ]);
    this.#answered = true;
    this.#panel.fill();
    if (summary.ticket) this.#watch(summary.ticket).catch(() => {});
    if (!first) return;
    // A share sheet opens only soon after the tap.
    loadSharing().catch(() => {});
    if (summary.clubs.length) linkClubs("#result-clubs", summary.clubs);
    if (summary.strict_clubs_missed.length) linkClubs("#result-clubs-missed", summary.strict_clubs_missed);
    this.table.messages.readOut(one("#result-news"));
  }

  /** @param {API.GameDetail} summary @param {boolean} first Only the first answer may choose the main button. */
  async #showVerdicts(summary, first) {
    const list = one("#result-rivals");
    if (!summary.rivals.length && !summary.challenge?.opponents.length) return list.replaceChildren();
    const { verdictsOf, compareUrl, withName } = await import("./verdicts.js");
    const { lines, ahead } = verdictsOf(summary, this.config.time_counts);
    const changed =
      lines.length !== list.children.length || lines.some((line, at) => !line.isEqualNode(list.children[at]));
    if (changed) list.replaceChildren(...lines);
    if (changed && !first) this.table.messages.readOut(list);
    if (!first || !ahead) return;
    for (const button of all("#compare")) {
      button.replaceChildren(make("span", "", ...withName(gettext("Compare with %(name)s"), ahead.name)));
      button.setAttribute("href", compareUrl(summary, ahead));
    }
  }

  async #showSender() {
    const [slot] = all("#result-sender");
    if (!slot) return;
    const shown = loadSharing().then(({ showSender }) => showSender(slot, this.config.id));
    await within(shown, SENDER_MS);
  }

  async #workChallengeButtons() {
    if (!all("#rematch").length) return;
    const { workButtons } = await import("../../challenges/result.js");
    if (!this.#challengeButtonsWork) workButtons(() => this.refresh());
    this.#challengeButtonsWork = true;
  }

  /** @param {string} ticket */
  async #watch(ticket) {
    this.#socket ??= import("../../shared/page-socket.js").then(
      ({ PageSocket }) =>
        new PageSocket({
          changed: () => this.refresh(),
          board: (update) => {
            const summary = /** @type {API.GameDetail} */ (this.#summary);
            const { rank, total } = update;
            Object.assign(summary, { entry: summary.entry && { ...summary.entry, rank }, total });
            this.#panel.fill();
          },
        }),
    );
    (await this.#socket).listen(ticket);
  }

  #describe() {
    const { state, ended, offline, durable } = this.session;
    const summary = this.#summary;
    const [challenge, entry, total] = [summary?.challenge, summary?.entry, summary?.total ?? 0];
    const opponents = challenge?.opponents.length ?? 0;
    const facts = {
      rivals: one("#result-rivals").childElementCount,
      compare: all("#compare[href]").length && one("#result-rivals").childElementCount,
      saved: ended,
      offline: offline && !ended,
      kept: durable,
      answered: this.#answered,
      newDay: now() >= this.#dayEndsAt,
      practice: !state?.ranked,
      alone: entry && total === 1,
      unopposed: challenge?.open && challenge.place && !opponents,
      rematchable: this.#challengeButtonsWork && challenge && (opponents || !challenge.open),
      seatsToGiveUp: this.#challengeButtonsWork && challenge?.can_close,
      struck: summary?.struck,
      clubs: summary?.clubs.length,
      clubsMissed: summary?.strict_clubs_missed.length,
      share: summary?.share && !summary.struck,
      unsealed: summary && !summary.sealed,
      challengeable: summary && state?.ranked && (!challenge || challenge.friendly),
      sameCards: summary?.rankable,
    };
    const [count, points] = [state?.hints ?? 0, summary?.points ?? 0];
    const figures = {
      // A game is judged by the best position that it reached, which the table may not show.
      ...(summary &&
        state && {
          outcome: outcome({ ...summary, moves: state.moves }, this.config.time_counts ? state.elapsed_ms : null),
        }),
      dropped: this.#dropped,
      hints: count ? interpolate(ngettext("%(count)s hint", "%(count)s hints", count), { count }) : "",
      earned: points ? interpolate(ngettext("+%(points)s point", "+%(points)s points", points), { points }) : "",
      bots: summary && !summary.struck ? botsText(summary.yardsticks) : "",
      // Between two, the line about the opponent has said it.
      place: challenge && challenge.placed > (opponents ? 2 : 1) ? placeText(challenge) : "",
      rank: entry && total > 1 ? interpolate(gettext("Rank %(rank)s of %(total)s"), { rank: entry.rank, total }) : "",
    };
    return { facts, figures };
  }
}
