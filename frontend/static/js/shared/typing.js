/** What a live refresh must not take from a form: what was typed or chosen in it, and why it was refused. */

import { all } from "./dom.js";

/** Where a script writes a refusal. The server draws it empty. */
export const REFUSAL = ".errorlist[role=alert]";
const KEPT = `input:not([type=hidden], [readonly]), textarea, select, ${REFUSAL}`;

/** The same for an element and its newer copy. @param {Element} element */
function keyOf(element) {
  const form = element.closest("form");
  const choice = element.matches("[type=radio], [type=checkbox]") && element.getAttribute("value");
  const names = ["id", "action", "data-post"].map((name) => form?.getAttribute(name));
  return JSON.stringify([element.id, element.getAttribute("name"), choice, ...names]);
}

/** @param {HTMLElement} element */
function stateOf(element) {
  if (element.matches(REFUSAL)) return element.textContent ? { textContent: element.textContent } : null;
  if (element instanceof HTMLSelectElement) {
    return element.selectedOptions[0]?.defaultSelected ? null : { value: element.value };
  }
  const { value, defaultValue, checked, defaultChecked } = /** @type {HTMLInputElement} */ (element);
  if (checked !== defaultChecked) return { checked };
  return value === defaultValue ? null : { value };
}

/** @param {HTMLElement} region @returns {() => void} Puts it into whichever elements have been replaced since. */
export function rememberTyping(region) {
  const kept = all(KEPT, region).map((element) => ({
    element,
    key: keyOf(element),
    state: stateOf(element),
    hadFocus: element === document.activeElement,
    wasOpen: element.closest("details")?.open,
  }));
  return () => {
    for (const { element, key, state, hadFocus, wasOpen } of kept) {
      const copy = element.isConnected ? null : all(KEPT, region).find((each) => keyOf(each) === key);
      if (!copy) continue;
      Object.assign(copy, state);
      if (wasOpen) copy.closest("details")?.setAttribute("open", "");
      if (hadFocus) copy.focus({ preventScroll: true });
    }
  };
}
