/** The number of suits that this device last chose. Every picker starts from it. js/site/home-state.js reads it too. */

const KEY = "suits";

/** For this page, where storage is blocked. @type {number | undefined} */
let held;

/** @returns {number | undefined} 1, 2 or 4, unless nothing has been chosen. */
export function chosenSuits() {
  try {
    return held ?? [1, 2, 4].find((suits) => String(suits) === localStorage.getItem(KEY));
  } catch {
    return undefined;
  }
}

/** @param {number} suits */
export function chooseSuits(suits) {
  try {
    localStorage.setItem(KEY, String(suits));
  } catch {
    held = suits;
  }
}

/** Start a form's `suits` radios at the remembered choice, and remember a new one. @param {HTMLFormElement} form */
export function followSuits(form) {
  const radios = /** @type {RadioNodeList} */ (form.elements.namedItem("suits"));
  radios.value = String(chosenSuits() ?? radios.value);
  form.addEventListener("change", ({ target }) => {
    if (target instanceof HTMLInputElement && target.name === "suits") chooseSuits(Number(target.value));
  });
}
