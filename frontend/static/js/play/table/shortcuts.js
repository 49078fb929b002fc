/** Single-key shortcuts. */

import { settings } from "../page/settings.js";

/** The key's Latin name. On a layout such as Hindi's, that is the name of its position. @param {KeyboardEvent} event */
function nameOf({ key, code }) {
  const position = code.match(/^(?:Key|Digit)(.)$/)?.[1];
  return (position && /[^ -~]/.test(key) ? position : key).toLowerCase();
}

/**
 * @param {Record<string, () => void>} actions By lower-case key name, with "ctrl+" for Control or Command.
 * @param {string[]} [repeating] The keys that may be held down.
 */
export function onKeys(actions, repeating = []) {
  addEventListener("keydown", (event) => {
    // Autofill sends key events that name no key.
    if (!event.key || event.defaultPrevented || event.altKey || document.querySelector("dialog[open]")) return;
    const name = (event.ctrlKey || event.metaKey ? "ctrl+" : "") + nameOf(event);
    const focused = event.target instanceof Element ? event.target : document.body;
    const taken = name === " " ? "button, select" : name.length > 1 ? "input, select" : "select";
    if (!Object.hasOwn(actions, name) || focused.matches(taken) || (name.length === 1 && !settings.shortcuts)) return;
    event.preventDefault();
    if (!event.repeat || repeating.includes(name)) actions[name]();
  });
}
