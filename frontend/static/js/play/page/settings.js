/** The player's choices for the table, remembered in this browser. */

const KEY = "spiderhub.table";

const DEFAULTS = {
  largePrint: false,
  classic: false,
  greenFelt: false,
  figures: true,
  ghosts: true,
  fourColours: false,
  dim: false,
  motion: true,
  sound: false,
  leftHanded: false,
  shortcuts: true,
  fullScreen: false,
  askStrict: false,
};

/**
 * @typedef {keyof typeof DEFAULTS} Switch
 * @typedef {typeof DEFAULTS} Values
 */

export class Settings {
  /** @type {Values} */
  values = { ...DEFAULTS };
  #reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

  /** @type {(() => void)[]} */
  #listeners = [];

  constructor() {
    const reload = () => this.#take(read());
    reload();
    addEventListener("storage", reload);
    // A page that comes back from the browser's cache has missed the storage events.
    addEventListener("pageshow", reload);
    this.#reducedMotion.addEventListener("change", reload);
  }

  /** @param {() => void} listener Called now, and after each change in any tab. */
  subscribe(listener) {
    this.#listeners.push(listener);
    listener();
  }

  /** Whether both the player and their system want things to move. */
  get animated() {
    return this.values.motion && !this.#reducedMotion.matches;
  }

  get shortcuts() {
    return this.values.shortcuts;
  }

  get largePrint() {
    return this.values.largePrint;
  }

  get classic() {
    return this.values.classic;
  }

  /** Only the changes are written, so that what another tab has stored holds. @param {Partial<Values>} changes */
  update(changes) {
    this.#take(changes);
    try {
      localStorage.setItem(KEY, JSON.stringify({ ...read(), ...changes }));
    } catch {
      // Storage is blocked or full: the choice lasts for this page.
    }
  }

  /** @param {Record<string, unknown>} stored */
  #take(stored) {
    for (const name of /** @type {Switch[]} */ (Object.keys(DEFAULTS))) {
      if (typeof stored[name] === "boolean") this.values[name] = stored[name];
    }
    const { classList } = document.documentElement;
    classList.toggle("large-print", this.values.largePrint);
    classList.toggle("classic", this.values.classic);
    classList.toggle("green-felt", this.values.greenFelt);
    classList.toggle("no-figures", !this.values.figures);
    classList.toggle("no-ghosts", !this.values.ghosts);
    classList.toggle("four-colours", this.values.fourColours);
    classList.toggle("dim-buried", this.values.dim);
    classList.toggle("still", !this.animated);
    classList.toggle("left-handed", this.values.leftHanded);
    for (const listener of this.#listeners) listener();
  }
}

/** Storage may be blocked or hold anything. @returns {Record<string, unknown>} */
function read() {
  try {
    const stored = JSON.parse(localStorage.getItem(KEY) ?? "{}");
    return stored?.constructor === Object ? stored : {};
  } catch {
    return {};
  }
}
