/** Everyone's progress in a challenge or a race, as counts and never as cards. */

import { clock } from "../../shared/clock.js";
import { make, one, verbatim } from "../../shared/dom.js";
import { follow } from "../../shared/feed.js";
import { gettext, interpolate } from "../../shared/i18n.js";
import { FACE_DOWN, RUNS_TO_WIN } from "../rules.js";
import { describeRuns } from "../table/descriptions.js";

/** @param {any} entry */
function standingOf({ status, runs, turned, elapsed_ms }) {
  if (status === "won") return interpolate(gettext("Won in %(time)s"), { time: clock(elapsed_ms) });
  if (!status) return gettext("Not started");
  if (status === "resigned") return gettext("Resigned");
  if (status === "expired") return gettext("Out of time");
  return interpolate(gettext("Runs %(runs)s · turned %(turned)s"), { runs, turned });
}

/** @param {any} entry */
function nameOf({ name, you }) {
  if (you) return gettext("You");
  if (name === null) return gettext("A former player");
  return verbatim(name);
}

/** @param {any} entry */
function rowOf(entry) {
  const [runs, turned] = [entry.runs ?? 0, entry.turned ?? 0];
  const bar = make("span", "rival-bar");
  // Turned cards fill the first half of the bar, since runs come late and a race should be seen to move.
  bar.style.setProperty("--done", `${50 * (runs / RUNS_TO_WIN + turned / FACE_DOWN)}%`);
  bar.setAttribute("role", "img");
  bar.setAttribute("aria-label", describeRuns(runs));
  const name = make("span", "rival-name", entry.place ? `${entry.place}. ` : "", nameOf(entry));
  const row = make("li", entry.you ? "you" : "", name, bar, make("small", "", standingOf(entry)));
  row.classList.toggle("won", entry.status === "won");
  return row;
}

/**
 * @param {string} path The challenge's socket.
 * @param {import("../table/messages.js").Messages} messages
 * @param {() => void} onStandings Hears of each change that may alter the player's result.
 */
export function followRivals(path, messages, onStandings) {
  /** The rivals who were still playing in the last message. @type {Set<string>} */
  let playing = new Set();
  let standings = "";
  follow(
    path,
    (/** @type {{type: string, open: boolean, ended: number, entries: any[]}} */ { type, open, ended, entries }) => {
      if (type !== "rivals") return;
      one("#rivals ol").replaceChildren(...entries.map(rowOf));
      const rivals = entries.filter(({ you, name }) => !you && name !== null);
      const unfinished = new Set(
        rivals.filter(({ status }) => !status || status === "playing").map(({ name }) => name),
      );
      for (const entry of rivals) {
        if (playing.has(entry.name) && !unfinished.has(entry.name)) messages.say(`${entry.name}: ${standingOf(entry)}`);
      }
      playing = unfinished;
      const now = String([
        open,
        ended,
        entries.find(({ you }) => you)?.place,
        entries.filter(({ place }) => place).length,
      ]);
      if (now !== standings) onStandings();
      standings = now;
    },
  );
}
