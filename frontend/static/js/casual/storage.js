/**
 * Casual play's records on this device. What cannot be stored is held for the page's life.
 *
 * Each record is JSON in localStorage, under `PREFIX` and its name. A later format takes new keys, and must read these.
 * A deal is `{id, suits, deck}`, with an optional `grade`. Actions are as in docs/records.md.
 *
 * - `game`: the current game, as in local-transport.js. Its `status`, `moves` and `runs` repeat what its actions give.
 * - `clock`: the game's `id` and `elapsed_ms`, as it was last paused or put away.
 * - `paused`: the paused game's id and number of actions.
 * - `finished.<id>`: a game that waits to be sent, as in outbox.js.
 * - `refused.<id>`: the same, for a game that the server answered with `bad_log`.
 * - `rejected`: the ids of refused games, until the player has been told.
 * - `sent`: the `id` and the server's `game` for the game on the table once it is sent, or else for the last one sent.
 * - `aside.<id>`: a `game` that waits for its owner to log in. `set_aside` is true until the player has been told.
 * - `owner`: the player's id, as in owners.js.
 * - `sign_in`: the cookie `spiderhub_sign_in` when `owner` was stored. If the cookie changes, new games have no owner
 *   until the server is asked again.
 * - `deleting`: the `owner` who asked to be deleted, until the outcome is known.
 * - `deals.<suits>`, `deals.gentle`: up to 40 deals. A gentle one has `gentle: true`.
 * - `played`: the ids of the last 2,000 deals that were dealt, oldest first.
 * - `winner`: the `owner` who is known to have won a game, or true for a visitor.
 * - `rescue`: the last rescue's game `id`, the `seq` after it, the actions of its `win` from the start of the game,
 *   and `from`, which is how many of those had already been made.
 * - `grade`: the chosen grade, or "".
 * - `suits`: the last suit count. It is read only until shared/suits.js has stored one.
 * - `statistics`: by suit count, as GET /api/me/statistics last gave them.
 */

/** The version is in the key, so that a page of another release never overwrites what it cannot read. */
const PREFIX = "spiderhub.casual.1.";

/** What localStorage refused, because it is blocked or full. @type {Map<string, string>} */
const held = new Map();
/** @type {(() => void)[]} */
const listeners = [];

function notify() {
  for (const listener of listeners) queueMicrotask(listener);
}

/** @param {string} name @returns {any} Null if it is missing or is not JSON. */
export function read(name) {
  try {
    return JSON.parse(held.get(name) ?? localStorage.getItem(PREFIX + name) ?? "null");
  } catch {
    return null;
  }
}

/** @param {string} name @returns {any[]} */
export function readList(name) {
  const list = read(name);
  return Array.isArray(list) ? list : [];
}

/** @param {string} name @param {unknown} value @returns {boolean} Whether it will outlast the page. */
export function save(name, value) {
  const text = JSON.stringify(value);
  try {
    localStorage.setItem(PREFIX + name, text);
    held.delete(name);
  } catch {
    held.set(name, text);
  }
  notify();
  return !held.has(name);
}

/** @param {string} name */
export function remove(name) {
  held.delete(name);
  try {
    localStorage.removeItem(PREFIX + name);
  } catch {
    // Storage is blocked, so nothing is in it.
  }
  notify();
}

/** @param {string} start */
export function namesStarting(start) {
  const names = new Set(held.keys());
  try {
    for (const key of Object.keys(localStorage)) if (key.startsWith(PREFIX)) names.add(key.slice(PREFIX.length));
  } catch {
    // Storage is blocked, so nothing is in it.
  }
  return [...names].filter((name) => name.startsWith(start));
}

let askedToPersist = false;

/** Safari clears a site's storage after a week with no visit. Firefox asks the player, so wait until there is something to lose. */
export function askToPersist() {
  if (askedToPersist) return;
  askedToPersist = true;
  navigator.storage?.persist?.().catch(() => {});
}

/** Whether closing the page would lose a record whose name starts so. @param {string} start */
export const isUnstored = (start) => [...held.keys()].some((name) => name.startsWith(start));

/** @param {() => void} listener Called after any record may have changed, in this tab or another. */
export function watch(listener) {
  if (listeners.push(listener) > 1) return;
  addEventListener("storage", notify);
  // A page that comes back from the browser's cache has missed the storage events.
  addEventListener("pageshow", notify);
}
