/** Casual play's records on this device, as docs/casual.md lists them. What cannot be stored is held for the page's life. */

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
