/** Small choices that this browser remembers. Where storage is blocked or full, they last for the page. */

/** @type {Map<string, string>} */
const held = new Map();

/** @param {string} key */
export function readStored(key) {
  try {
    return held.get(key) ?? localStorage.getItem(key);
  } catch {
    return null;
  }
}

/** @param {string} key @param {string} text */
export function store(key, text) {
  try {
    localStorage.setItem(key, text);
    held.delete(key);
  } catch {
    held.set(key, text);
  }
}

/** Whether localStorage has such a key, which tells a page if the code for it is worth loading. @param {RegExp} key */
export function isStored(key) {
  try {
    return Object.keys(localStorage).some((each) => key.test(each));
  } catch {
    return false;
  }
}
