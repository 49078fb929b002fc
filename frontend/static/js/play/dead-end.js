/** Proving that a game is lost: that no play from here turns a card, completes a run or allows a deal. */

import { COLUMNS, RANKS, rankOf, runLength, sizeOf, UNSEEN } from "./rules.js";
import { runInSlices } from "./slices.js";

/** @typedef {import("./rules.js").View} View */

/** Past this the search gives no verdict, which bounds its memory to a few megabytes. */
const MOST_POSITIONS = 20_000;

/**
 * A breadth-first search that yields after each position, and returns whether the view is proved a dead end.
 * @param {View} view @returns {Generator<void, boolean>}
 */
export function* searchDeadEnd({ columns, stock }) {
  if (stock) return columns.reduce((sum, column) => sum + sizeOf(column), 0) < COLUMNS;
  if (!columns.some(sizeOf) || columns.some(({ up }) => up.includes(UNSEEN))) return false;

  /** Each distinct column gets a number, so that a position is ten of them. @type {Map<string, number>} */
  const numbers = new Map();
  /** @type {{down: number, up: string[], run: number, rank: number}[]} */
  const known = [];
  const numberOf = (/** @type {number} */ down, /** @type {string[]} */ up) => {
    const key = `${down} ${up}`;
    const rank = up.length ? rankOf(up[up.length - 1]) : 0;
    if (!numbers.has(key)) numbers.set(key, known.push({ down, up, run: runLength(up), rank }) - 1);
    return /** @type {number} */ (numbers.get(key));
  };
  // The order of the columns makes no difference once the stock is empty.
  const keyOf = (/** @type {number[]} */ position) => String(position.sort((a, b) => a - b));

  const queue = [columns.map(({ down, up }) => numberOf(down, up))];
  const seen = new Set([keyOf(queue[0])]);
  for (const position of queue) {
    for (const [from, number] of position.entries()) {
      const { down, up, run, rank } = known[number];
      for (let count = 1; count <= run; count += 1) {
        for (let to = 0; to < COLUMNS; to += 1) {
          const target = known[position[to]];
          if (target.rank && target.rank !== rank + count) continue;
          const next = [...position];
          next[from] = numberOf(down, up.slice(0, -count));
          next[to] = numberOf(target.down, [...target.up, ...up.slice(-count)]);
          if ((down && count === up.length) || known[next[to]].run === RANKS.length) return false;
          if (seen.size < seen.add(keyOf(next)).size) queue.push(next);
        }
      }
    }
    if (seen.size > MOST_POSITIONS) return false;
    yield;
  }
  return true;
}

/** @param {View} view @param {() => void} onProved @returns {() => void} Cancels it. */
export const watchForDeadEnd = (view, onProved) => runInSlices(searchDeadEnd(view), (proved) => proved && onProved());
