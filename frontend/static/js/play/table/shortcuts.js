/** Keyboard shortcuts. */

/**
 * The key's Latin name. On a layout such as Hindi's, that is the name of its position. So is it on the row of digits,
 * where a layout such as AZERTY has other signs until Shift is held.
 * @param {KeyboardEvent} event
 */
export function nameOf({ key, code, shiftKey }) {
  const [, row, position] = code.match(/^(Key|Digit)(.)$/) ?? [];
  const byPosition = (row === "Digit" && !shiftKey) || (row && /[^ -~]/.test(key));
  return (byPosition ? position : key).toLowerCase();
}

/**
 * Keys go to the table that has the focus, or else to the page's first, and to none while a dialog is open
 * or the page has been scrolled down to what is beneath the table.
 * @param {KeyboardEvent} event @param {HTMLElement} root
 */
export function isKeyFor({ key, target, defaultPrevented, altKey }, root) {
  // Autofill sends key events that name no key.
  if (!key || defaultPrevented || altKey || document.querySelector("dialog[open]")) return false;
  if (scrollY > innerHeight / 2) return false;
  const focused = target instanceof Element ? target.closest("[data-table]") : null;
  return root === (focused ?? document.querySelector("[data-table]"));
}

/**
 * @param {import("./table.js").Table} table
 * @param {Record<string, () => void>} actions By lower-case key name, after "ctrl+" or "ctrl+shift+" for Control or Command.
 * @param {string[]} [repeating] The keys that may be held down.
 */
export function addShortcuts({ root, settings }, actions, repeating = []) {
  const byName = new Map(Object.entries(actions));
  addEventListener("keydown", (event) => {
    if (!isKeyFor(event, root)) return;
    const name = (event.ctrlKey || event.metaKey ? `ctrl+${event.shiftKey ? "shift+" : ""}` : "") + nameOf(event);
    const focused = event.target instanceof Element ? event.target : document.body;
    const taken = name === " " ? "button, select" : name.length > 1 ? "input, select" : "select";
    const action = byName.get(name);
    if (!action || focused.matches(taken) || (name.length === 1 && !settings.shortcuts)) return;
    event.preventDefault();
    if (!event.repeat || repeating.includes(name)) action();
  });
}
