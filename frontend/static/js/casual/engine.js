/** The whole of the rules, for a game whose deck is known. tests/js/test_engine.py holds them to the server's. */

import { COLUMNS, DECK_SIZE, FACE_DOWN, refusal } from "../play/rules.js";
import { canUndo, predict } from "../play/session/prediction.js";

/**
 * @typedef {import("../play/rules.js").Action} Action
 * @typedef {import("../play/session/prediction.js").Position} Position
 */

const LAID_OUT = FACE_DOWN + COLUMNS;
const MOST_ACTIONS = 10_000;

/** @param {any} deck */
export const isDeck = (deck) =>
  Array.isArray(deck) && deck.length === DECK_SIZE && deck.every((card) => /^[A2-9TJQK][SHDC]$/.test(card));

/** @param {string[]} deck @returns {Position} */
export function opening(deck) {
  const columns = Array.from({ length: COLUMNS }, (_, column) => {
    const down = Math.floor((LAID_OUT - 1 - column) / COLUMNS);
    return { down, up: [deck[down * COLUMNS + column]] };
  });
  const view = { columns, stock: DECK_SIZE - LAID_OUT, runs: [] };
  return { view, status: "playing", seq: 0, moves: 0, undos: 0, before: null, blind: false };
}

/** @param {any} action */
function isAction(action) {
  if (!Array.isArray(action)) return false;
  const [type, from, to, count] = action;
  if (type !== "move") return action.length === 1 && ["deal", "undo", "resign"].includes(type);
  const inRange = [from, to].every((column) => column >= 0 && column < COLUMNS) && count > 0 && count <= DECK_SIZE;
  return action.length === 4 && [from, to, count].every(Number.isInteger) && inRange;
}

/** The code with which the server would refuse an action, or null. @param {Position} position @param {Action} action */
export function objection(position, action) {
  if (!isAction(action)) return "malformed";
  if (position.status !== "playing") return "game_over";
  if (action[0] === "resign") return null;
  if (position.seq >= MOST_ACTIONS) return "too_many_actions";
  if (action[0] === "undo") return canUndo(position) ? null : "nothing_to_undo";
  return refusal(position.view, action);
}

/** @param {string[]} deck @param {Action[]} actions @returns {Position | null} Null if one of them is refused. */
export function replay(deck, actions) {
  let position = opening(deck);
  for (const action of actions) {
    if (objection(position, action)) return null;
    position = predict(position, action, deck);
  }
  return position;
}
