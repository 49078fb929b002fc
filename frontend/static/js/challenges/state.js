// A challenge as its socket and the API describe it.

/**
 * @typedef {object} Person
 * @property {string} name
 * @property {boolean} you
 * @property {boolean} host
 * @property {boolean} present In a race's lobby now.
 * @property {boolean} bot
 * @property {number | null} level A house bot's.
 * @property {number} [rating_before] In a match.
 * @property {boolean} [provisional]
 * @property {boolean} [former] Deleted, or banned since the challenge finished.
 *
 * @typedef {object} Result
 * @property {number | null} place Shared by equal results. A game with no move has none.
 * @property {string | null} game
 * @property {"playing" | "won" | "resigned" | "expired"} status
 * @property {number} runs
 * @property {number} turned
 * @property {number} score
 * @property {number} moves
 * @property {number} hints
 * @property {number} elapsed_ms
 *
 * @typedef {Person & Result} Entry
 *
 * @typedef {object} State
 * @property {string} socket
 * @property {boolean} open
 * @property {"friends" | "match" | "round"} kind
 * @property {boolean} race
 * @property {boolean} time_counts Winners are ordered by their time.
 * @property {string | null} host
 * @property {number} free_seats
 * @property {number | null} starts_in_ms Null until a race's start signal is given.
 * @property {boolean} can_start
 * @property {string | null} rematch
 * @property {Entry[]} entries Best first.
 * @property {Person[]} waiting Seated, with no game yet.
 */

/** @param {State} state */
export function inLobby({ race, open, starts_in_ms }) {
  return race && open && starts_in_ms === null;
}

/** @param {State} state */
export function ownEntry({ entries }) {
  return entries.find(({ you }) => you);
}
