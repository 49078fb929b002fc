/** The table's Statistics sheet. It shows what the device keeps, so it works offline. */

import { clock } from "../shared/clock.js";
import { all, one, write } from "../shared/dom.js";
import { percentage } from "../shared/percentage.js";
import { sendFinished, tally, waiting } from "./outbox.js";
import { isOwn } from "./owners.js";
import { read, watch } from "./storage.js";

/** @typedef {Pick<API.SuitStatistics, "win_streak" | "best_win_streak" | "fewest_moves" | "best_ms">} Records */

/** @type {Records} */
const NONE = { win_streak: 0, best_win_streak: 0, fewest_moves: null, best_ms: null };

/**
 * The server's last streaks and bests, with the games that it has yet to get, counted as site/statistics.py will count them.
 * Only the server knows whether a deal was met before these games.
 * @param {Partial<Records> | undefined} known @param {import("./outbox.js").Finished[]} unsent Oldest first.
 */
export function recordsOf(known, unsent) {
  const figures = { ...NONE, ...known };
  const seen = new Set();
  for (const { won, body } of unsent) {
    if (seen.has(body.deal)) continue;
    seen.add(body.deal);
    figures.win_streak = won ? figures.win_streak + 1 : 0;
    if (!won) continue;
    const { actions, times_ms } = /** @type {{actions: string[][], times_ms: number[]}} */ (/** @type {any} */ (body));
    const moves = actions.filter(([type]) => type !== "deal").length;
    figures.best_win_streak = Math.max(figures.best_win_streak, figures.win_streak);
    figures.fewest_moves = Math.min(figures.fewest_moves ?? Infinity, moves);
    figures.best_ms = Math.min(figures.best_ms ?? Infinity, times_ms[times_ms.length - 1]);
  }
  return figures;
}

function fill() {
  const unsent = waiting().filter((game) => game.body && isOwn(game));
  let anyWon = false;
  for (const [column, { dataset }] of all("#statistics [data-suits]").entries()) {
    const suits = Number(dataset.suits);
    const own = unsent.filter((game) => game.suits === suits);
    const figures = { ...recordsOf(read("statistics")?.[suits], own), ...tally(suits) };
    const { won, played, best_ms } = figures;
    anyWon ||= won > 0;
    /** @type {Record<string, string | number | null>} */
    const shown = {
      ...figures,
      win_rate: won ? `${percentage(won, played)}%` : null,
      best_ms: best_ms === null ? null : clock(best_ms),
    };
    for (const row of all("#statistics [data-row]")) write(all("td", row)[column], shown[row.dataset.row ?? ""] ?? "–");
  }
  // Until there is a win, the other figures say nothing.
  for (const row of all("#statistics [data-row]").slice(2)) row.hidden = !anyWon;
  one("#statistics-unsent").hidden = !unsent.length;
}

let watching = false;

/** Fill the sheet at once, and again when the server has answered. */
export function showStatistics() {
  if (!watching) watch(() => one("#statistics").hasAttribute("open") && fill());
  watching = true;
  fill();
  sendFinished(true);
}
