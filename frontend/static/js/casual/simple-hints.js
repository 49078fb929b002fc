/**
 * Hints for when the server is out of reach. They use only the view, and never go round in a circle: each move makes
 * the table tidier, is on the shortest way to a card or a run, or fills a column for a deal, and none leads to a
 * position that the game has been through.
 */

import { advance, COLUMNS, rankOf, refusal, runLength, sizeOf } from "../play/rules.js";

/**
 * @typedef {import("../play/rules.js").View} View
 * @typedef {import("../play/rules.js").Move} Move
 * @typedef {{action: Move | ["deal"], reason: string}} Hint
 */

const MOST_HINTS = 5;
/** The search holds up the page, so it is a short one. */
const MOST_POSITIONS = 300;

/** @param {View} view */
const hidden = ({ columns, stock, runs }) => columns.reduce((sum, { down }) => sum + down, stock) - runs.length;

/** @param {View} view */
const gaps = ({ columns }) => columns.filter((column) => !sizeOf(column)).length;

/** The order of the columns is left out. @param {View} view */
const keyOf = ({ columns }) => String(columns.map(({ down, up }) => down + up.join("")).sort());

/** Long runs count most, and then cards that lie on one a rank higher. @param {View} view */
function tidiness({ columns }) {
  let total = 0;
  for (const { up } of columns) {
    let length = 0;
    up.forEach((card, row) => {
      const fits = row > 0 && rankOf(up[row - 1]) === rankOf(card) + 1;
      length = fits && up[row - 1][1] === card[1] ? length + 1 : 0;
      total += 2 * length + Number(fits);
    });
  }
  return total;
}

/** Every legal move, with the view after it. One empty column stands for all. @param {View} view */
function* movesIn(view) {
  const gap = view.columns.findIndex((column) => !sizeOf(column));
  for (const [from, source] of view.columns.entries()) {
    for (let count = runLength(source.up); count > 0; count -= 1) {
      for (const [to, target] of view.columns.entries()) {
        /** @type {Move} */
        const move = ["move", from, to, count];
        const wanted = sizeOf(target) || (to === gap && count < sizeOf(source));
        if (wanted && !refusal(view, move)) yield { move, after: advance(view, move) };
      }
    }
  }
}

/** @param {View} view @param {Move} move @param {View} after @returns {[reason: string, worth: number] | null} */
function judge(view, [, from, to], after) {
  const gain = tidiness(after) - tidiness(view);
  const intoGap = !sizeOf(view.columns[to]);
  if (after.runs.length > view.runs.length) return ["completes_run", 4000];
  if (hidden(after) < hidden(view)) return ["turns_card", (intoGap ? 1000 : 3000) + gain - after.columns[from].down];
  if (gain < 0 || (!gain && !intoGap)) return null;
  if (intoGap) return [view.stock ? "fills_column" : "prepares", 0];
  if (!sizeOf(after.columns[from])) return ["frees_column", 2000 + gain];
  return gain > 1 ? ["builds_suit", 1500 + gain] : ["builds_sequence", 500];
}

/** What an action that was chosen elsewhere does by itself. @param {View} view @param {import("../play/rules.js").Action} action */
export function reasonFor(view, action) {
  if (action[0] !== "move") return "deal";
  const [reason = "prepares"] = judge(view, action, advance(view, action)) ?? [];
  // A win uses an empty column for much besides a deal.
  return reason === "fills_column" ? "prepares" : reason;
}

/** The first of the fewest moves that turn a card or complete a run. @param {View} view @param {Set<string>} past @returns {Hint[]} */
function search(view, past) {
  /** @type {[View, Move | null][]} */
  const queue = [[view, null]];
  const seen = new Set(past);
  for (const [position, first] of queue) {
    for (const { move, after } of movesIn(position)) {
      const reason = after.runs.length > view.runs.length ? "leads_to_run" : "leads_to_turn";
      if (hidden(after) < hidden(view)) return [{ action: first ?? move, reason }];
      if (seen.size < seen.add(keyOf(after)).size) queue.push([after, first ?? move]);
    }
    if (queue.length > MOST_POSITIONS) break;
  }
  return [];
}

/** @param {{view: View, before: import("../play/session/prediction.js").History}} position @returns {Hint[]} The best first. */
export function simpleHints({ view, before }) {
  const line = [view];
  for (let past = before; past && hidden(past.view) === hidden(view); past = past.before) line.push(past.view);
  const past = new Set(line.map(keyOf));
  const moves = [...movesIn(view)];
  const canDeal = view.stock > 0 && view.columns.reduce((sum, column) => sum + sizeOf(column), 0) >= COLUMNS;

  const worthOfFilling = (/** @type {View} */ after) => (past.has(keyOf(after)) ? -1 : tidiness(after));
  /** @type {Hint[]} */
  const towardDeal = gaps(view)
    ? moves
        .filter(({ after }) => gaps(after) < gaps(view))
        .sort((a, b) => worthOfFilling(b.after) - worthOfFilling(a.after))
        .slice(0, 1)
        .map(({ move }) => ({ action: move, reason: "fills_column" }))
    : [{ action: ["deal"], reason: "deal" }];
  // A run that has just been broken up to fill a column must not be joined again.
  for (let at = 1; canDeal && at < line.length && gaps(line[at - 1]) < gaps(line[at]); at += 1) {
    if (tidiness(line[at - 1]) < tidiness(line[at])) return towardDeal;
  }

  const useful = moves.flatMap(({ move, after }) => {
    const verdict = past.has(keyOf(after)) ? null : judge(view, move, after);
    return verdict ? [{ action: move, reason: verdict[0], worth: verdict[1] }] : [];
  });
  useful.sort((a, b) => b.worth - a.worth);
  const shows = ["completes_run", "turns_card"].includes(useful[0]?.reason);
  const found = shows || view.stock ? [] : search(view, past);
  const hints = [...found, ...useful.slice(0, MOST_HINTS - 1), ...(canDeal ? towardDeal : [])];
  return hints.filter(({ action }, at) => hints.findIndex((other) => String(other.action) === String(action)) === at);
}
