/** Finishing a game by itself: finds a plain win, and plays it as ordinary moves once asked. No DOM. */

import { UNSEEN } from "../rules.js";
import { runInSlices } from "../slices.js";

/** @typedef {import("../rules.js").Move} Move */

/** From each move's acknowledgement to the next move. Under 300 ms, moderation/screening.py would suspect a program. */
export const PACE_MS = 400;

/** @param {import("../rules.js").View} view */
const isOpen = ({ columns, stock }) => !stock && columns.every(({ down, up }) => !down && !up.includes(UNSEEN));

export class Finisher {
  /** The moves that win from the position on the table, if any are known. @type {Move[]} */
  line = [];
  running = false;
  onChange = () => {};
  /** The position that `line` starts from, or that is being searched. */
  #key = "";
  #moving = false;
  #timer = 0;
  #cancelSearch = () => {};
  #session;
  #act;

  /** @param {import("../session/session.js").Session} session @param {(move: Move) => void} act Makes a move. */
  constructor(session, act) {
    this.#session = session;
    this.#act = act;
    session.on("change", () => this.#follow());
  }

  start() {
    this.running = this.line.length > 0;
    this.#schedule();
    this.onChange();
  }

  stop() {
    this.running = false;
    this.#schedule();
    this.onChange();
  }

  #follow() {
    const { position } = this.#session;
    const open = position?.status === "playing" && !position.blind && isOpen(position.view);
    const key = open ? position.view.columns.map(({ up }) => up).join("|") : "";
    if (key !== this.#key) {
      this.#key = key;
      this.#cancelSearch();
      // Any move but its own, from this tab or another, takes the game back into the player's hands.
      this.line = this.#moving ? this.line.slice(1) : [];
      this.running &&= this.line.length > 0;
      if (open && !this.line.length) this.#search(position.view, key);
      this.onChange();
    }
    this.#schedule();
  }

  /** @param {import("../rules.js").View} view @param {string} key */
  async #search(view, key) {
    // If it cannot be fetched, there is no offer, and the game goes on by hand.
    const loaded = await import("./finish-search.js").catch(() => null);
    if (!loaded || key !== this.#key) return;
    this.#cancelSearch();
    this.#cancelSearch = runInSlices(loaded.searchFinish(view), (line) => {
      this.line = line ?? [];
      this.onChange();
    });
  }

  /** It waits out a lost connection, since moves that were saved up would reach the server all at once. */
  #schedule() {
    const { pending, offline } = this.#session;
    if (!this.running || pending.length || offline) {
      clearTimeout(this.#timer);
      this.#timer = 0;
    } else this.#timer ||= setTimeout(() => this.#move(), PACE_MS);
  }

  #move() {
    const before = this.#key;
    [this.#timer, this.#moving] = [0, true];
    this.#act(this.line[0]);
    this.#moving = false;
    if (this.#key === before) this.stop();
  }
}
