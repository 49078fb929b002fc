/** The player's choices for the table, remembered in this browser. */

const KEY = "spiderhub.table";

const DEFAULTS = { fourColours: false, dim: true, motion: true, sound: false, leftHanded: false, shortcuts: true };

/**
 * @typedef {keyof typeof DEFAULTS} Switch
 * @typedef {typeof DEFAULTS & {tips: string[]}} Values `tips` lists the first-time tips that are done with.
 */

export class Settings {
  /** @type {Values} */
  values = { ...DEFAULTS, tips: [] };
  #reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

  constructor() {
    // Storage may be blocked or hold anything; the table then plays with its defaults.
    try {
      const stored = JSON.parse(localStorage.getItem(KEY) ?? "{}");
      for (const name of /** @type {Switch[]} */ (Object.keys(DEFAULTS))) {
        if (typeof stored[name] === "boolean") this.values[name] = stored[name];
      }
      if (Array.isArray(stored.tips)) this.values.tips = stored.tips;
    } catch {}
    this.#apply();
    this.#reducedMotion.addEventListener("change", () => this.#apply());
  }

  /** Whether both the player and their system want things to move. */
  get animated() {
    return this.values.motion && !this.#reducedMotion.matches;
  }

  get shortcuts() {
    return this.values.shortcuts;
  }

  /** @param {Partial<Values>} changes */
  update(changes) {
    Object.assign(this.values, changes);
    this.#apply();
    try {
      localStorage.setItem(KEY, JSON.stringify(this.values));
    } catch {}
  }

  #apply() {
    const { classList } = document.documentElement;
    classList.toggle("four-colours", this.values.fourColours);
    classList.toggle("dim-buried", this.values.dim);
    classList.toggle("still", !this.animated);
    classList.toggle("left-handed", this.values.leftHanded);
  }
}
