// A challenge as its socket and the API describe it.

/** @typedef {API.Seated & Partial<API.ChallengeEntry>} Person Anyone with a seat, with a game or not. */

/** @param {API.Challenge} state */
export function inLobby({ race, open, starts_in_ms }) {
  return race && open && starts_in_ms === null;
}

/** @param {API.Challenge} state */
export function ownEntry({ entries }) {
  return entries.find(({ you }) => you);
}
