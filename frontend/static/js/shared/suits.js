/** The number of suits that this device last chose. Every picker starts from it. js/site/home-state.js reads it too. */

import { readStored, store } from "./stored.js";

const KEY = "suits";

/** 1, 2 or 4, unless nothing has been chosen. */
export const chosenSuits = () => [1, 2, 4].find((suits) => String(suits) === readStored(KEY));

/** @param {number} suits */
export const chooseSuits = (suits) => store(KEY, String(suits));

/** Start a form's `suits` radios at the remembered choice, and remember a new one. @param {HTMLFormElement} form */
export function followSuits(form) {
  const radios = /** @type {RadioNodeList} */ (form.elements.namedItem("suits"));
  radios.value = String(chosenSuits() ?? radios.value);
  form.addEventListener("change", ({ target }) => {
    if (target instanceof HTMLInputElement && target.name === "suits") chooseSuits(Number(target.value));
  });
}
