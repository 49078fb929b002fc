// Draws the lobby, the standings and the podium. Names only ever become text nodes.
import { shownName as translated } from "../shared/bots.js";
import { clock } from "../shared/clock.js";
import { make, one, verbatim } from "../shared/dom.js";
import { gettext, interpolate, ngettext } from "../shared/i18n.js";
import { outcome } from "../shared/outcome.js";
import { inLobby, ownEntry } from "./state.js";

/** @import { Person } from "./state.js" */

const PODIUM_STEPS = 3;

// Firefox has it from version 125.
const { Segmenter } = /** @type {any} */ (Intl);
const letters = Segmenter && new Segmenter();

/** @param {HTMLElement} element */
function decorative(element) {
  element.setAttribute("aria-hidden", "true");
  return element;
}

/** @param {string} name With no way to find a whole letter cluster, it shows none. */
function avatar(name) {
  const [first] = letters ? letters.segment(name) : [];
  const initial = make("span", "avatar", first?.segment.toUpperCase() ?? "");
  initial.setAttribute("translate", "no");
  return decorative(initial);
}

/** @param {Person} person */
function shownName({ name, former }) {
  return former ? gettext("A former player") : translated(name);
}

/** @param {Person} person @param {API.Challenge} state */
function nameOf(person, { rated }) {
  const { you, host, bot, level, rating_before: rating } = person;
  // A house bot's name says what it is.
  const labels = [
    you && gettext("you"),
    host && !you && gettext("host"),
    bot && !level && gettext("bot"),
    rated && rating && interpolate(gettext("rating before: %(rating)s"), { rating }),
  ];
  const tags = labels.flatMap((tag) => (tag ? [" ", make("i", "", tag)] : []));
  return make("span", "player-name", verbatim(shownName(person)), ...tags);
}

/** @param {API.ChallengeEntry} entry @param {boolean} timed */
export function outcomeOf(entry, timed) {
  return outcome(entry, timed ? entry.elapsed_ms : null);
}

/** What its outcome leaves unsaid. @param {API.ChallengeEntry} entry @param {boolean} timed */
function factsOf({ status, moves, hints, elapsed_ms }, timed) {
  const made = interpolate(ngettext("%(count)s move", "%(count)s moves", moves), { count: moves });
  const facts = [
    status === "playing" && gettext("Still playing"),
    status === "expired" && gettext("Out of time"),
    status === "won" && !timed ? clock(elapsed_ms) : made,
    hints && interpolate(ngettext("%(count)s hint", "%(count)s hints", hints), { count: hints }),
  ];
  return facts.filter(Boolean).join(" · ");
}

/**
 * A player who has finished compares their game with a rival's. Anyone else watches the replay, once it is unsealed.
 * @param {API.ChallengeEntry} entry @param {API.Challenge} state @param {boolean} unsealed
 */
function linkTo({ game, status, you }, state, unsealed) {
  if (!game || status === "playing") return "";
  const own = ownEntry(state);
  const compares = !you && own?.place && own.status !== "playing";
  if (!(compares || unsealed || you)) return "";
  const link = make("a", "", compares ? gettext("Compare") : gettext("Replay"));
  link.setAttribute("href", compares ? `/games/${own.game}/compare/${game}/` : `/games/${game}/replay/`);
  return link;
}

/** @param {API.ChallengeEntry} entry @param {API.Challenge} state @param {boolean} unsealed */
function entryRow(entry, state, unsealed) {
  if (entry.status !== "playing" && !entry.moves && !entry.place) {
    const said = make("b", "outcome", gettext("Made no move"));
    return make("li", entry.you ? "you" : "", make("span", "avatar", "–"), nameOf(entry, state), said);
  }
  const said = make("b", "outcome", outcomeOf(entry, state.time_counts));
  return make(
    "li",
    `${entry.status}${entry.you ? " you" : ""}`,
    make("span", "avatar", String(entry.place ?? "–")),
    make("span", "", nameOf(entry, state), said, make("small", "facts", factsOf(entry, state.time_counts))),
    linkTo(entry, state, unsealed),
  );
}

/** @param {Person} person @param {API.Challenge} state */
function waitingRow(person, state) {
  const here = inLobby(state) && (person.present || person.you);
  const unplayed = state.open ? gettext("Yet to play") : gettext("Did not play");
  const said = here ? gettext("Here") : inLobby(state) ? gettext("Away") : unplayed;
  const kind = `${here ? "here" : "waiting"}${person.you ? " you" : ""}`;
  return make("li", kind, avatar(shownName(person)), nameOf(person, state), make("b", "outcome", said));
}

/** Equals share a step. While others play on, only a win is sure of its place. @param {API.Challenge} state */
function podiumSteps(state) {
  const { entries, open } = state;
  const sure = entries.filter(({ place, status }) => place && (!open || status === "won"));
  const places = Array.from({ length: Math.min(PODIUM_STEPS, entries.length) }, (_, index) => index + 1);
  return places.flatMap((place) => {
    const sharing = sure.filter((entry) => entry.place === place);
    if (sharing.length) return [podiumStep(sharing, state.time_counts)];
    const undecided = open && place > sure.length;
    return undecided ? [make("li", `empty place-${place}`, avatar("?"), make("span", "step", String(place)))] : [];
  });
}

/** @param {API.ChallengeEntry[]} sharing Those with one place. @param {boolean} timed */
function podiumStep(sharing, timed) {
  const [first] = sharing;
  const kinds = [
    `place-${first.place}`,
    sharing.some(({ you }) => you) ? "you" : "",
    sharing.length > 2 ? "crowded" : "",
  ];
  return make(
    "li",
    kinds.filter(Boolean).join(" "),
    sharing.length > 1 ? "" : avatar(first.former ? "?" : shownName(first)),
    make("span", "podium-names", ...sharing.map((entry) => verbatim(shownName(entry)))),
    make("small", "", outcomeOf(first, timed)),
    make("span", "step", String(first.place)),
  );
}

/**
 * Rows that have not changed stay as they are, and so keep the focus and do not animate again.
 * @param {HTMLElement} list @param {HTMLElement[]} rows
 */
function fill(list, rows) {
  rows.forEach((row, index) => {
    const old = list.children[index];
    if (!old) list.append(row);
    else if (!old.isEqualNode(row)) old.replaceWith(row);
  });
  while (list.children.length > rows.length) list.lastElementChild?.remove();
}

/** @param {API.Challenge} state @param {boolean} unsealed Whether the viewer may watch the others' games. */
export function drawStandings(state, unsealed) {
  const { waiting, race, kind, open } = state;
  const entries = [...state.entries].sort((one, other) => Number(!one.place) - Number(!other.place));
  const underWay = inLobby(state) ? gettext("In the lobby") : gettext("How it stands");
  one("#standings-title").textContent = open ? underWay : gettext("How it ended");
  const steps =
    kind !== "match" && (race || !open) && entries.length > (race ? 1 : 2) ? podiumSteps({ ...state, entries }) : [];
  one("#standings").hidden = !open && !entries.length && !waiting.length;
  one("#podium").hidden = !steps.length;
  fill(one("#podium"), steps);
  fill(one("#players"), [
    ...entries.map((entry) => entryRow(entry, state, unsealed)),
    ...waiting.map((person) => waitingRow(person, state)),
  ]);
}
