/** Redo: making again, as an ordinary action, what the last undo took back. No DOM. */

import { advance, COLUMNS, moveBetween, refusal, runLength, UNSEEN } from "../rules.js";

/**
 * @typedef {import("../rules.js").View} View
 * @typedef {import("../rules.js").Action} Action
 * @typedef {import("../session/prediction.js").Position} Position
 */

/** How many actions stand, not having been undone. @param {Position} position */
const depthOf = ({ seq, undos }) => seq - 2 * undos;

/** Whether two views differ only in cards that one has yet to see. @param {View} one @param {View} other */
function alike(one, other) {
  const sameCards = one.columns.every(({ down, up }, index) => {
    const column = other.columns[index];
    if (down !== column.down || up.length !== column.up.length) return false;
    return up.every((card, row) => card === column.up[row] || card === UNSEEN || column.up[row] === UNSEEN);
  });
  return sameCards && one.stock === other.stock;
}

/** @param {View} before @param {View} after @returns {Action | null} */
function actionBetween(before, after) {
  if (after.stock === before.stock - COLUMNS) return ["deal"];
  for (const from of before.columns.keys()) {
    for (const to of before.columns.keys()) {
      for (let count = runLength(before.columns[from].up); count && from !== to; count -= 1) {
        const move = moveBetween(before, from, to, count);
        if (move && alike(advance(before, move), after)) return move;
      }
    }
  }
  return null;
}

/** It follows views and not actions, so it can redo a move that was made before this page opened. */
export class Redo {
  /** The view at each depth of the line that was last played, as far as this page has seen them. @type {View[]} */
  #line = [];
  #depth = 0;
  /** A casual session goes on from game to game. @type {string | undefined} */
  #gameId;
  #session;

  /** @param {import("../session/session.js").Session} session */
  constructor(session) {
    this.#session = session;
    session.on("change", () => this.#follow());
    // Quick undos past what the page remembers show none of the views between them.
    session.on("confirmed", (_, [type], after) => {
      if (type === "undo") this.#line[depthOf(after)] ??= after.view;
    });
  }

  /** What a redo would make now, if anything. @returns {Action | null} */
  get action() {
    const { position } = this.#session;
    if (position?.status !== "playing" || position.blind) return null;
    const next = this.#line[depthOf(position) + 1];
    const action = next && actionBetween(position.view, next);
    return action && !refusal(position.view, action) ? action : null;
  }

  #follow() {
    const { position, state } = this.#session;
    if (!position || position.blind) return;
    if (state?.id !== this.#gameId) [this.#line, this.#gameId] = [[], state?.id];
    const [depth, { view }] = [depthOf(position), position];
    const known = this.#line[depth];
    if (depth >= this.#depth && !(known && alike(known, view))) this.#line.length = depth;
    [this.#line[depth], this.#depth] = [view, depth];
  }
}
