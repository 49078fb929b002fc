/** The strip beside the table: everyone's progress in a challenge, or friends' in a daily, as counts and never as cards. */

import { get } from "../../shared/api.js";
import { shownName } from "../../shared/bots.js";
import { now } from "../../shared/clock.js";
import { make, one, verbatim } from "../../shared/dom.js";
import { follow } from "../../shared/feed.js";
import { gettext, isolateName } from "../../shared/i18n.js";
import { outcome } from "../../shared/outcome.js";
import { isFinal } from "../page/load.js";
import { FACE_DOWN, RUNS_TO_WIN, turnedIn } from "../rules.js";
import { describeRuns } from "../table/descriptions.js";

const GHOST_TICK_MS = 1000;
const RETRY_MS = 10_000;

/**
 * A rival who has finished, as they stood at this time on their own clock.
 * @param {any} entry Its `ghost` has the clock, the runs and the cards turned, each time that those grew.
 * @param {number} clockMs
 */
function asGhost(entry, clockMs) {
  if (!entry.ghost || entry.you || clockMs >= entry.elapsed_ms) return entry;
  const [, runs, turned] =
    entry.ghost.filter((/** @type {number[]} */ [atMs]) => atMs <= clockMs).pop() ?? entry.ghost[0];
  return { ...entry, status: "playing", place: null, runs, turned, haunting: true };
}

/** The player's clock: below 0 until it starts, and for ever once their game is over. @param {import("../session/session.js").Session} session */
function clockOf({ state, ended, receivedAt }) {
  if (ended) return Number.POSITIVE_INFINITY;
  return state && state.clock_ms !== null ? state.clock_ms + now() - receivedAt : -1;
}

/**
 * What there is to beat.
 * @param {any} entry It is `timed` where winners are ordered by their time.
 */
function standingOf({ status, runs, turned, moves, elapsed_ms, timed }) {
  if (!status) return gettext("Not started");
  const progress = outcome({ runs, turned, moves }, timed ? elapsed_ms : null);
  if (status === "playing" || status === "won") return progress;
  // Someone who resigns may yet win, so every page says only that they have finished.
  return `${status === "resigned" ? gettext("Finished") : gettext("Out of time")} · ${progress}`;
}

/** @param {any} entry */
function nameOf({ name, you }) {
  if (you) return gettext("You");
  if (name === null) return gettext("A former player");
  return verbatim(shownName(name));
}

/** @param {any} entry */
export function rowOf(entry) {
  const [runs, turned] = [entry.runs ?? 0, entry.turned ?? 0];
  const bar = make("span", "rival-bar");
  // Turned cards fill the first half of the bar, since runs come late and a race should be seen to move.
  bar.style.setProperty("--done", `${50 * (runs / RUNS_TO_WIN + turned / FACE_DOWN)}%`);
  bar.setAttribute("role", "img");
  bar.setAttribute("aria-label", describeRuns(runs));
  const name = make("span", "rival-name", entry.place ? `${entry.place}. ` : "", nameOf(entry));
  if (entry.haunting) name.prepend(make("i", "", gettext("Ghost:")), " ");
  const row = make("li", entry.you ? "you" : "", name, bar, make("small", "", standingOf(entry)));
  row.classList.toggle("won", entry.status === "won");
  return row;
}

/**
 * Draw the strip every second, as the ghosts move.
 * @param {import("../session/session.js").Session} session @param {() => any[]} entriesNow
 * @returns {() => void} Draws it at once.
 */
function runStrip(session, entriesNow) {
  let drawn = "";
  function draw() {
    const entries = entriesNow().map((entry) => asGhost(entry, clockOf(session)));
    if (drawn !== JSON.stringify(entries)) one("#rivals ol").replaceChildren(...entries.map(rowOf));
    drawn = JSON.stringify(entries);
  }
  setInterval(draw, GHOST_TICK_MS);
  return draw;
}

/**
 * The player, and the friends who have finished this daily. They are not asked for while the player hides them.
 * @param {string} url
 * @param {import("../session/session.js").Session} session @param {import("../page/settings.js").Settings} settings
 */
export function runGhosts(url, session, settings) {
  /** @type {API.Ghost[]} */
  let ghosts = [];
  const draw = runStrip(session, () => {
    if (!session.position) return [];
    const { status, moves, view } = session.position;
    return [{ you: true, status, moves, runs: view.runs.length, turned: turnedIn(view) }, ...ghosts];
  });
  let asked = false;
  async function ask() {
    if (asked || !settings.values.ghosts) return;
    asked = true;
    try {
      ({ ghosts } = await get(url));
      draw();
    } catch (error) {
      asked = isFinal(/** @type {import("../../shared/api.js").ApiError} */ (error));
      setTimeout(ask, RETRY_MS);
    }
  }
  settings.subscribe(ask);
}

/**
 * @param {string} path The challenge's socket.
 * @param {import("../table/messages.js").Messages} messages
 * @param {() => void} onStandings Hears of each change that may alter the player's result. So does the window,
 * as a `standings` event with the message.
 * @param {import("../session/session.js").Session} session
 */
export function followRivals(path, messages, onStandings, session) {
  /** @type {any[]} */
  let latest = [];
  const draw = runStrip(session, () => latest);
  /** The rivals who were still playing in the last message. @type {Set<string>} */
  let playing = new Set();
  let standings = "";
  follow(path, (message) => {
    if (message.type !== "rivals") return;
    const { open, ended } = message;
    const terms = { timed: message.time_counts };
    /** @type {any[]} */
    const entries = message.entries.map((/** @type {object} */ entry) => ({ ...entry, ...terms }));
    // A host may have cut the game short, which its own socket hears of only at the next move.
    const cutShort = entries.some(({ you, status }) => you && status === "expired");
    if (cutShort && session.state && !session.ended) session.refresh();
    latest = entries;
    draw();
    const rivals = entries.filter(({ you, name }) => !you && name !== null);
    const unfinished = new Set(rivals.filter(({ status }) => !status || status === "playing").map(({ name }) => name));
    for (const entry of rivals) {
      if (playing.has(entry.name) && !unfinished.has(entry.name))
        messages.say(`${isolateName(shownName(entry.name))}: ${standingOf(entry)}`);
    }
    playing = unfinished;
    const now = String([
      open,
      ended,
      entries.find(({ you }) => you)?.place,
      entries.filter(({ place }) => place).length,
    ]);
    if (now !== standings) {
      onStandings();
      dispatchEvent(new CustomEvent("standings", { detail: message }));
    }
    standings = now;
  });
}
