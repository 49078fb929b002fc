/** A replay as the server sends it, with changed columns only, opened out into whole views. */

/**
 * @typedef {object} Frame
 * @property {import("../rules.js").View} view
 * @property {import("../rules.js").Action | null} action What led here; null in the first frame.
 * @property {number} score
 * @property {number} moves
 * @property {number | null} at_ms
 */

/** @param {API.Frame[]} sent @returns {Frame[]} */
export function unpack(sent) {
  /** @type {import("../rules.js").Column[]} */
  let columns = [];
  return sent.map(({ columns: changed, stock, runs, action, score, moves, at_ms }) => {
    columns = Object.assign([...columns], changed);
    return { view: { columns, stock, runs }, action: /** @type {Frame["action"]} */ (action), score, moves, at_ms };
  });
}
