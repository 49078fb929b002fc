// A result in words. spiderhub/play/wording.py says the same on the server.
import { clock } from "./clock.js";
import { gettext, interpolate, ngettext } from "./i18n.js";

const RUNS_TO_WIN = 8;

/**
 * What games are compared by: "2 runs, 34 turned" or "Won in 112 moves".
 * @param {{runs: number, turned: number, moves: number}} counts
 * @param {number | null} [elapsedMs] Give it where winners are ordered by their time, as in a race: "Won in 4:05".
 */
export function outcome({ runs, turned, moves }, elapsedMs = null) {
  if (runs < RUNS_TO_WIN) {
    const text = ngettext("%(runs)s run, %(turned)s turned", "%(runs)s runs, %(turned)s turned", runs);
    return interpolate(text, { runs, turned });
  }
  if (elapsedMs !== null) return interpolate(gettext("Won in %(time)s"), { time: clock(elapsedMs) });
  return interpolate(ngettext("Won in %(moves)s move", "Won in %(moves)s moves", moves), { moves });
}
