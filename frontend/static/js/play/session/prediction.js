/** What the table will look like once the server has taken the actions that are on their way to it. */

import { advance, RUNS_TO_WIN, UNSEEN } from "../rules.js";

/**
 * @typedef {import("../rules.js").View} View
 * @typedef {import("../rules.js").Action} Action
 * @typedef {object} Position
 * @property {View} view
 * @property {string} status
 * @property {number} seq
 * @property {number} moves
 * @property {number} undos
 * @property {Position | null} before Where an undo leads, if this page has seen it.
 * @property {boolean} blind The view is out of date, because an undo has led to a position this page has not seen.
 */

/** @param {any} state A state from the server. @param {Position | null} before @returns {Position} */
export function positionOf({ columns, stock, runs, status, seq, moves, undos }, before) {
  return { view: { columns, stock, runs }, status, seq, moves, undos, before, blind: false };
}

/** Each undo is an action that takes back one other. @param {Position} position */
export const canUndo = ({ status, seq, undos }) => status === "playing" && seq > 2 * undos;

/** @param {Position} position @param {Action} action @returns {Position} */
export function predict(position, action) {
  const next = { ...position, seq: position.seq + 1 };
  if (action[0] === "resign") return { ...next, status: "resigned" };
  if (action[0] === "undo") {
    const { before } = position;
    const back = before ? { view: before.view, before: before.before } : { blind: true };
    return { ...next, ...back, moves: next.moves + 1, undos: next.undos + 1 };
  }
  const view = advance(position.view, action);
  const status = view.runs.length === RUNS_TO_WIN ? "won" : "playing";
  return { ...next, view, status, before: position, moves: next.moves + (action[0] === "move" ? 1 : 0) };
}

/** Whether the server's position is the predicted one, with its unseen cards filled in. @param {Position} expected @param {Position} actual */
export function matches(expected, actual) {
  if (expected.seq !== actual.seq || expected.moves !== actual.moves || expected.undos !== actual.undos) return false;
  if (expected.blind) return true;
  const dealtARun = expected.view.runs.length < actual.view.runs.length;
  const alike = expected.view.columns.every(({ down, up }, index) => {
    const column = actual.view.columns[index];
    if (dealtARun && up.at(-1) === UNSEEN && column.up.length < up.length) return true;
    const faces = up.every((card, row) => card === UNSEEN || card === column.up[row]);
    return faces && down === column.down && up.length === column.up.length;
  });
  return alike && expected.view.stock === actual.view.stock;
}
