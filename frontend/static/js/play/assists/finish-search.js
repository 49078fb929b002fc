/** Finding a plain win once every card is face up. It is loaded only when a game gets that far. */

import { advance, continues, RUNS_TO_WIN, rankOf, refusal, runLength } from "../rules.js";

/**
 * @typedef {import("../rules.js").View} View
 * @typedef {import("../rules.js").Move} Move
 * @typedef {{view: View, line: Move[]}} Step
 */

/** A win that takes more looking than this is not plain, and is the player's to find. It bounds memory too. */
const MOST_POSITIONS = 6000;
/** Each move costs the player a point, so the line may have only this many that join no two cards of a suit. */
const MOST_SPARE_MOVES = 12;

/** The fewest moves that could win: each joins at most two pieces of a run. @param {View} view */
function joinsLeft({ columns, runs }) {
  const pieces = columns.flatMap(({ up }) => up.filter((card, row) => !row || !continues(up[row - 1], card)));
  return pieces.length - (RUNS_TO_WIN - runs.length);
}

/** How many cards lie on a lower one, which they keep from its place. @param {View} view */
const blockers = ({ columns }) =>
  columns.flatMap(({ up }) => up.filter((card, row) => row && rankOf(card) >= rankOf(up[row - 1]))).length;

/** The order of the columns makes no difference once the stock is empty. @param {View} view */
const keyOf = ({ columns }) => String(columns.map(({ up }) => up.join("")).sort());

/** Whole runs only, unless a part goes on to its own suit. @param {View} view @returns {Generator<Move>} */
function* movesIn(view) {
  const gap = view.columns.findIndex(({ up }) => !up.length);
  for (const [from, { up }] of view.columns.entries()) {
    const whole = runLength(up);
    for (const [to, { up: onto }] of view.columns.entries()) {
      if (!whole || from === to || (!onto.length && to !== gap)) continue;
      const top = onto[onto.length - 1];
      const count = top ? rankOf(top) - rankOf(up[up.length - 1]) : whole;
      /** @type {Move} */
      const move = ["move", from, to, count];
      if (count > 0 && !refusal(view, move) && (count === whole || continues(top, up[up.length - count]))) yield move;
    }
  }
}

/**
 * A best-first search that yields after each position, and returns the moves that win, or null.
 * @param {View} start It has no stock and no hidden card. @returns {Generator<void, Move[] | null>}
 */
export function* searchFinish(start) {
  const longest = joinsLeft(start) + MOST_SPARE_MOVES;
  /** The steps that wait, by their cost. @type {Step[][]} */
  const queue = [[{ view: start, line: [] }]];
  const seen = new Set([keyOf(start)]);
  while (seen.size < MOST_POSITIONS) {
    const step = queue.find((steps) => steps?.length)?.pop();
    if (!step) break;
    for (const move of movesIn(step.view)) {
      const [view, line] = [advance(step.view, move), [...step.line, move]];
      if (view.runs.length === RUNS_TO_WIN) return line;
      const joins = joinsLeft(view);
      if (line.length + joins > longest || seen.size === seen.add(keyOf(view)).size) continue;
      const cost = line.length + 2 * joins + blockers(view);
      queue[cost] ??= [];
      queue[cost].push({ view, line });
    }
    yield;
  }
  return null;
}
