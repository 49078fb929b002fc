/** What the table will look like once the server has taken the actions that are on their way to it. */

import { advance, RUNS_TO_WIN, topOf, UNSEEN } from "../rules.js";

/**
 * @typedef {import("../rules.js").View} View
 * @typedef {import("../rules.js").Action} Action
 * @typedef {{view: View, before: History} | null} History The views that undos lead to, as far as this page knows them.
 * @typedef {object} Position
 * @property {View} view
 * @property {string} status
 * @property {number} seq
 * @property {number} moves
 * @property {number} undos
 * @property {History} before
 * @property {boolean} blind The view is out of date, because an undo has led to a position this page has not seen.
 */

/** @param {import("./session.js").State} state @param {History} before @returns {Position} */
export function positionOf({ columns, stock, runs, status, seq, moves, undos }, before) {
  return { view: { columns, stock, runs }, status, seq, moves, undos, before, blind: false };
}

/** Each undo is an action that takes back one other. @param {Position} position */
export const canUndo = ({ status, seq, undos }) => status === "playing" && seq > 2 * undos;

/** @param {View} view */
const hiddenIn = ({ columns, stock }) => columns.reduce((sum, { down }) => sum + down, stock);

/** Whether an undo would take back an action that showed a card, if this page knows. @param {Position} position */
export const undoPeeks = ({ view, before }) => (before ? hiddenIn(before.view) > hiddenIn(view) : null);

/** @param {Position} position @param {Action} action @param {string[]} [deck] Makes it exact. @returns {Position} */
export function predict(position, action, deck) {
  const next = { ...position, seq: position.seq + 1 };
  if (action[0] === "resign") return { ...next, status: "resigned" };
  if (action[0] === "undo") {
    const { before } = position;
    const back = before ? { view: before.view, before: before.before } : { blind: true };
    return { ...next, ...back, moves: next.moves + 1, undos: next.undos + 1 };
  }
  const view = advance(position.view, action, deck);
  const before = position.blind ? null : { view: position.view, before: position.before };
  const status = view.runs.length === RUNS_TO_WIN ? "won" : "playing";
  return { ...next, view, status, before, moves: next.moves + (action[0] === "move" ? 1 : 0) };
}

/** @param {Position} position @param {Action[]} actions */
export const predictAll = (position, actions) => actions.reduce((last, action) => predict(last, action), position);

/** Whether the server's position is the predicted one, with its unseen cards filled in. @param {Position} expected @param {Position} actual */
function matches(expected, actual) {
  if (expected.seq !== actual.seq || expected.moves !== actual.moves || expected.undos !== actual.undos) return false;
  if (expected.blind) return true;
  const dealtARun = expected.view.runs.length < actual.view.runs.length;
  const alike = expected.view.columns.every(({ down, up }, index) => {
    const column = actual.view.columns[index];
    if (dealtARun && topOf(up) === UNSEEN && column.up.length < up.length) return true;
    const faces = up.every((card, row) => card === UNSEEN || card === column.up[row]);
    return faces && down === column.down && up.length === column.up.length;
  });
  return alike && expected.view.stock === actual.view.stock;
}

/**
 * What becomes of some unconfirmed actions, given where the game really stands.
 * @param {{base: Position, actions: Action[]}} snapshot @param {Position} actual
 * @returns {{unsent: Action[], history: History} | null} Null if the game has gone another way.
 */
export function reconcile({ base, actions }, actual) {
  const taken = actual.seq - base.seq;
  if (taken < 0) return null;
  const expected = predictAll(base, actions.slice(0, taken));
  return matches(expected, actual) ? { unsent: actions.slice(taken), history: expected.before } : null;
}
