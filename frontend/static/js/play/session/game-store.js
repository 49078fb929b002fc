/** Keeps what only this device knows of a game, so that it outlasts a reload. */

import { COLUMNS } from "../rules.js";

/**
 * @typedef {import("../rules.js").Action} Action
 * @typedef {import("./prediction.js").Position} Position
 * @typedef {{base: Position, actions: Action[]}} Snapshot A confirmed position, and the unconfirmed actions after it.
 */

/** A record of another version is left alone, for the code that can read it. */
const VERSION = 1;
/** How many undos can be drawn with no connection after a reload. */
const HISTORY_KEPT = 100;
/** After this long, only the game's own page tries to send its moves: this browser may no longer be its player. */
const RECENT_MS = 7 * 24 * 3600_000;

/** @param {{localStorage: Storage}} browser @returns {Set<string>} Their ids. */
export function gamesWithUnsentMoves(browser) {
  try {
    const recent = Object.entries(browser.localStorage).filter(
      ([key, text]) => key.startsWith("spiderhub.unsent.") && Date.now() - (decode(text)?.savedAt ?? 0) < RECENT_MS,
    );
    return new Set(recent.map(([key]) => key.split(".")[2]));
  } catch {
    return new Set();
  }
}

export class GameStore {
  /** Each page writes under a key of its own, so that one tab never overwrites another's actions. */
  #key;
  /** The keys that `load` has read, which the next `save` makes redundant. @type {string[]} */
  #loaded = [];
  #prefix;
  #historyKey;
  #browser;

  /** @param {string} gameId @param {{localStorage: Storage, sessionStorage: Storage}} browser Either may throw. */
  constructor(gameId, browser) {
    this.#prefix = `spiderhub.unsent.${gameId}.`;
    this.#key = this.#prefix + Math.random().toString(36).slice(2);
    this.#historyKey = `spiderhub.history.${gameId}`;
    this.#browser = browser;
  }

  /** Every page's unsent actions, newest first, and then this tab's undo history. @returns {Snapshot[]} */
  load() {
    try {
      const { localStorage, sessionStorage } = this.#browser;
      const found = Object.keys(localStorage)
        .filter((key) => key.startsWith(this.#prefix))
        .map((key) => ({ key, snapshot: decode(localStorage.getItem(key)) }))
        .filter(({ snapshot }) => snapshot);
      this.#loaded = found.map(({ key }) => key);
      const unsent = found.map(({ snapshot }) => snapshot).sort((a, b) => (b?.savedAt ?? 0) - (a?.savedAt ?? 0));
      return [...unsent, decode(sessionStorage.getItem(this.#historyKey))].flatMap((snapshot) => snapshot ?? []);
    } catch {
      return [];
    }
  }

  /** Runs at every action, so it stores only the history that the actions need. @param {Snapshot} snapshot @returns {boolean} Whether it is stored. */
  save(snapshot) {
    try {
      const { localStorage } = this.#browser;
      const undos = snapshot.actions.filter(([type]) => type === "undo").length;
      if (snapshot.actions.length) localStorage.setItem(this.#key, encode(snapshot, undos));
      else localStorage.removeItem(this.#key);
      for (const key of this.#loaded.splice(0)) localStorage.removeItem(key);
      return true;
    } catch {
      return false;
    }
  }

  /** @param {Position} base */
  saveHistory(base) {
    try {
      const { sessionStorage } = this.#browser;
      if (base.status !== "playing") sessionStorage.removeItem(this.#historyKey);
      else sessionStorage.setItem(this.#historyKey, encode({ base, actions: [] }, HISTORY_KEPT));
    } catch {
      // Without it, an undo needs the connection, and says so.
    }
  }
}

/** @param {Snapshot} snapshot @param {number} depth How many earlier views to include. */
function encode({ base, actions }, depth) {
  const views = [base.view];
  for (let past = base.before; past && views.length <= depth; past = past.before) views.push(past.view);
  const { seq, moves, undos } = base;
  return JSON.stringify({ version: VERSION, savedAt: Date.now(), seq, moves, undos, views, actions });
}

/** @param {string | null} text @returns {(Snapshot & {savedAt: number}) | null} */
function decode(text) {
  try {
    const { version, savedAt, seq, moves, undos, views, actions } = JSON.parse(text ?? "");
    const valid =
      [savedAt, seq, moves, undos].every(Number.isInteger) && views.every(isView) && actions.every(isAction);
    if (version !== VERSION || !valid) return null;
    const { view, before } = /** @type {any[]} */ (views).reduceRight((before, view) => ({ view, before }), null);
    return { base: { view, before, status: "playing", seq, moves, undos, blind: false }, actions, savedAt };
  } catch {
    return null;
  }
}

/** @param {import("../rules.js").View} view */
function isView({ columns, stock, runs }) {
  const isColumn = (/** @type {import("../rules.js").Column} */ { down, up }) =>
    Number.isInteger(down) && up.every((card) => typeof card === "string");
  return columns.length === COLUMNS && columns.every(isColumn) && Number.isInteger(stock) && Array.isArray(runs);
}

/** @param {any[]} action */
function isAction([type, from, to, count]) {
  if (type !== "move") return ["deal", "undo", "resign"].includes(type);
  return [from, to].every((column) => Number.isInteger(column) && column >= 0 && column < COLUMNS) && count > 0;
}
