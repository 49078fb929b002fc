/** The player's choices for the table, remembered in this browser. */

const KEY = "spiderhub.table";

const defaults = { fourColours: false, dim: true, motion: true, sound: false, leftHanded: false, shortcuts: true };

/** @typedef {keyof typeof defaults} Switch */

/** `tips` lists the first-time pointers that are done with. */
export const settings = { ...defaults, tips: /** @type {string[]} */ ([]) };

// Storage may be blocked or hold anything; the table then plays with its defaults.
try {
  const stored = JSON.parse(localStorage.getItem(KEY) ?? "{}");
  for (const name of /** @type {Switch[]} */ (Object.keys(defaults))) {
    if (typeof stored[name] === "boolean") settings[name] = stored[name];
  }
  if (Array.isArray(stored.tips)) settings.tips = stored.tips;
} catch {}

const reduced = matchMedia("(prefers-reduced-motion: reduce)");

/** Whether both the player and their system want things to move. */
export const animated = () => settings.motion && !reduced.matches;

function apply() {
  const { classList } = document.documentElement;
  classList.toggle("four-colours", settings.fourColours);
  classList.toggle("dim-buried", settings.dim);
  classList.toggle("still", !animated());
  classList.toggle("left-handed", settings.leftHanded);
}

/** @param {Partial<typeof settings>} changes */
export function remember(changes) {
  Object.assign(settings, changes);
  apply();
  try {
    localStorage.setItem(KEY, JSON.stringify(settings));
  } catch {}
}

apply();
reduced.addEventListener("change", apply);
