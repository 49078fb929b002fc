/** Everyone's progress in a challenge or a race, as counts and never as cards. */

import { clock } from "../../shared/clock.js";
import { make, one } from "../../shared/dom.js";
import { follow } from "../../shared/feed.js";
import { gettext, interpolate } from "../../shared/i18n.js";
import { FACE_DOWN, RUNS_TO_WIN } from "../rules.js";
import { describeRuns } from "../table/descriptions.js";

/** The leaders that are listed. The player's own row is added if it is not among them. */
const LISTED = 12;

/** @param {any} entry */
function standingOf({ status, runs, turned, elapsed_ms }) {
  if (status === "won") return interpolate(gettext("Won in %(time)s"), { time: clock(elapsed_ms) });
  if (!status) return gettext("Not started");
  if (status === "resigned") return gettext("Resigned");
  if (status === "expired") return gettext("Out of time");
  return interpolate(gettext("Runs %(runs)s · turned %(turned)s"), { runs, turned });
}

/** @param {any} entry @param {number} place */
function rowOf(entry, place) {
  const [runs, turned] = [entry.runs ?? 0, entry.turned ?? 0];
  const bar = make("span", "rival-bar");
  // Turned cards fill the first half of the bar, since runs come late and a race should be seen to move.
  bar.style.setProperty("--done", `${50 * (runs / RUNS_TO_WIN + turned / FACE_DOWN)}%`);
  bar.setAttribute("role", "img");
  bar.setAttribute("aria-label", describeRuns(runs));
  const name = make("span", "rival-name", `${place}. `, make("bdi", "", entry.you ? gettext("You") : entry.name));
  const row = make("li", entry.you ? "you" : "", name, bar, make("small", "", standingOf(entry)));
  row.classList.toggle("won", entry.status === "won");
  return row;
}

/** @param {string} path The challenge's socket. @param {import("../table/messages.js").Messages} messages @param {() => void} onFinish Hears that another player has finished. */
export function followRivals(path, messages, onFinish) {
  /** @type {Set<string> | null} */
  let known = null;
  follow(path, ({ type, entries, waiting }) => {
    if (type !== "challenge") return;
    /** @type {any[]} */
    const listed = [...entries, ...waiting];
    const rows = listed.flatMap((entry, index) => (index < LISTED || entry.you ? [rowOf(entry, index + 1)] : []));
    one("#rivals ol").replaceChildren(...rows);
    const finished = listed.filter(({ status, you }) => !you && status && status !== "playing");
    const fresh = finished.filter(({ name }) => known && !known.has(name));
    for (const entry of fresh) messages.say(`${entry.name}: ${standingOf(entry)}`);
    if (fresh.length) onFinish();
    known = new Set(finished.map(({ name }) => name));
  });
}
