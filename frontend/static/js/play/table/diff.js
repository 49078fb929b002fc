/** Follows each card from one view to the next, so that any change can be animated without knowing its cause. */

import { COLUMNS, RANKS, UNSEEN } from "../rules.js";
import { makeCard } from "./card.js";

/**
 * @typedef {import("../rules.js").View} View
 * @typedef {object} Piece
 * @property {HTMLElement} element
 * @property {string} card The face that it should show.
 * @property {string} painted The face that it does show.
 * @property {{x: number, y: number}} at
 * @typedef {object} Changes
 * @property {Piece[][]} piles
 * @property {Piece[]} arrived Cards that lie somewhere new, lowest first.
 * @property {Map<Piece, number | "stock">} entered Those of them that come from a finished run, or from the stock.
 * @property {Map<Piece, number | "stock">} left Cards that have gone to a finished run, or back to the stock.
 */

/** @param {string} card @returns {Piece} */
const makePiece = (card) => ({ element: makeCard(), card, painted: UNSEEN, at: { x: 0, y: 0 } });

/** @param {Piece[]} pool @param {string} card */
function take(pool, card) {
  const found = pool.findIndex((piece) => piece.card === card);
  return found < 0 ? undefined : pool.splice(found, 1)[0];
}

/** @param {Piece[][]} piles The pieces of `before`. @param {View} before @param {View} after @returns {Changes} */
export function diff(piles, before, after) {
  const wanted = after.columns.map(({ down, up }) => [...Array(down).fill(UNSEEN), ...up]);
  /** @type {Piece[]} */
  const loose = [];
  const next = piles.map((pile, column) => {
    const cards = wanted[column];
    const stays = (/** @type {number} */ row) => [cards[row], pile[row].card].includes(UNSEEN);
    let kept = 0;
    while (kept < Math.min(pile.length, cards.length) && (cards[kept] === pile[kept].card || stays(kept))) {
      pile[kept].card = cards[kept];
      kept += 1;
    }
    loose.push(...pile.slice(kept));
    return pile.slice(0, kept);
  });

  /** @type {Changes} */
  const changes = { piles: next, arrived: [], entered: new Map(), left: new Map() };
  const origin = after.runs.length < before.runs.length ? after.runs.length : "stock";
  next.forEach((pile, column) => {
    for (const card of wanted[column].slice(pile.length)) {
      const known = after.stock === before.stock - COLUMNS ? undefined : take(loose, card);
      const piece = known ?? makePiece(card);
      if (!known) changes.entered.set(piece, origin);
      changes.arrived.push(piece);
      pile.push(piece);
    }
  });
  for (let run = before.runs.length; run < after.runs.length; run += 1) {
    for (const rank of [...RANKS].reverse()) {
      const piece = take(loose, rank + after.runs[run]) ?? (rank === "A" ? take(loose, UNSEEN) : undefined);
      if (piece) changes.left.set(Object.assign(piece, { card: rank + after.runs[run] }), run);
    }
  }
  for (const piece of loose) changes.left.set(piece, "stock");
  return changes;
}
