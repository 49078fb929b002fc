/** The lines of a result that say whom the player beat, and who beat them. */

import { shownName } from "../../shared/bots.js";
import { make, one, verbatim } from "../../shared/dom.js";
import { gettext, interpolate, ngettext } from "../../shared/i18n.js";
import { outcome } from "../../shared/outcome.js";
import { RUNS_TO_WIN } from "../rules.js";

/** With more to tell of than this, the nearest get a line and one more sums up. */
const MOST_LINES = 3;

/** @typedef {API.Opponent | API.RivalGame} Other */

/** Friends and a challenge's opponents, each once and best first. @param {API.GameDetail} summary @returns {Other[]} */
function othersOf({ rivals, challenge }) {
  const opponents = challenge?.opponents ?? [];
  const friends = rivals.filter(({ game }) => !opponents.some((opponent) => opponent.game === game));
  const withTallies = opponents.map((each) => ({ ...rivals.find(({ game }) => game === each.game), ...each }));
  const order = ["lost", "drawn", "won"];
  return [...withTallies, ...friends].sort((a, b) => order.indexOf(a.result) - order.indexOf(b.result));
}

/** A translated text with a name in it, which stays text and keeps its own direction. @param {string} text @param {string} name */
export function withName(text, name) {
  return text.split("%(name)s").flatMap((part, index) => (index ? [verbatim(shownName(name)), part] : [part]));
}

/** @param {API.GameDetail} summary @param {Other} other */
export const compareUrl = (summary, other) => `/games/${summary.id}/compare/${other.game}/`;

/** @param {API.GameDetail} summary @param {Other} other @param {boolean} timed */
function lineOf(summary, other, timed) {
  const { name, runs, turned, moves } = other;
  const { content } = /** @type {HTMLTemplateElement} */ (one("#verdict-words"));
  const link = document.importNode(one(`[data-result~=${other.result}]`, content), true);
  one("bdi", link).textContent = shownName(name);
  link.setAttribute("href", compareUrl(summary, other));
  const facts = make("small", "result-facts", outcome(other, timed && "elapsed_ms" in other ? other.elapsed_ms : null));
  // Level on runs and cards, it was the moves that decided.
  if (runs < RUNS_TO_WIN && runs === summary.runs && turned === summary.turned) {
    facts.append(", ", interpolate(ngettext("%(count)s move", "%(count)s moves", moves), { count: moves }));
  }
  const line = make("p", other.result, link, " ", facts);
  if ("tally" in other) {
    const tally = interpolate(gettext("Your tally: %(won)s–%(lost)s"), { ...other.tally });
    line.append(" ", make("small", "result-facts", tally));
  }
  return line;
}

/**
 * @param {API.GameDetail} summary
 * @param {boolean} timed Whether winners are ordered by their time.
 * @returns {{lines: HTMLElement[], ahead: Other | undefined}} `ahead` is whoever beat the player most narrowly.
 */
export function verdictsOf(summary, timed) {
  const others = othersOf(summary);
  const above = others.filter(({ result }) => result === "lost").length;
  const count = others.length > MOST_LINES ? MOST_LINES - 1 : MOST_LINES;
  const first = Math.max(0, Math.min(above - 1, others.length - count));
  const lines = others.slice(first, first + count).map((other) => lineOf(summary, other, timed));
  if (others.length > count) {
    const beaten = others.filter(({ result }) => result === "won").length;
    const counts = { beaten, total: others.length };
    const text = beaten ? gettext("In all, you beat %(beaten)s of %(total)s") : gettext("See all %(total)s");
    const link = make("a", "", interpolate(text, counts));
    link.setAttribute(
      "href",
      summary.challenge?.opponents.length ? summary.challenge.url : `${summary.deal.url}?friends=1`,
    );
    lines.push(make("p", "", link));
  }
  return { lines, ahead: others[above - 1] };
}
