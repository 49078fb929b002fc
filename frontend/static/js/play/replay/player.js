/** Plays frames on the table: play, pause, step, scrub and speed, and "play on from here". */

import { clock } from "../../shared/clock.js";
import { one, write } from "../../shared/dom.js";
import { gettext, interpolate } from "../../shared/i18n.js";
import { start } from "../../shared/start.js";
import { showScore } from "../page/page.js";
import { RUNS_TO_WIN } from "../rules.js";
import { celebrate, clearCelebration } from "../table/celebration.js";
import { describeChange } from "../table/descriptions.js";
import { addShortcuts } from "../table/shortcuts.js";

/** @typedef {import("./frames.js").Frame} Frame */

const STEP_MS = 700;
/** A deal or a finished run is given this many steps' time, as there is more to take in. */
const LONG_STEP = 2;

/** @param {import("../table/table.js").Table} table @param {Frame} frame @param {boolean} animate */
export function showFrame(table, { view }, animate) {
  table.show(view, { animate });
  table.whenSettled(() => (view.runs.length === RUNS_TO_WIN ? celebrate(table, animate) : clearCelebration(table)));
}

export class Player {
  /** @type {Frame[]} */
  frames = [];
  index = 0;
  /** Hears of each frame that is shown. @type {(index: number, animate: boolean) => void} */
  onFrame = () => {};
  /** The body of POST /api/games that starts practice from a frame. @type {(index: number) => object} */
  #practiceFrom = () => ({});
  #timer = 0;
  #scrubber = /** @type {HTMLInputElement} */ (one("#scrubber"));
  #speed = /** @type {HTMLSelectElement} */ (one("#speed"));
  #toggle = one("#toggle");
  #playOn = /** @type {HTMLButtonElement} */ (one("#play-on"));

  /**
   * @param {import("../table/table.js").Table} table
   * @param {string} startUrl Where a game is started.
   * @param {import("../table/table.js").Table[]} [keyed] The tables from which its keys work.
   */
  constructor(table, startUrl, keyed = [table]) {
    this.table = table;
    this.startUrl = startUrl;
    const [back, forward] = [() => this.step(-1), () => this.step(1)];
    const toggle = () => (this.#timer ? this.pause() : this.play());
    one("#back").addEventListener("click", back);
    one("#forward").addEventListener("click", forward);
    this.#toggle.addEventListener("click", toggle);
    this.#scrubber.addEventListener("input", () => this.seek(this.#scrubber.valueAsNumber));
    this.#playOn.addEventListener("click", () => this.#startPractice());
    const [home, end] = [() => this.seek(0), () => this.seek(this.frames.length - 1)];
    const steps = { arrowleft: back, arrowright: forward, j: back, l: forward };
    for (const each of keyed) addShortcuts(each, { ...steps, " ": toggle, k: toggle, home, end }, Object.keys(steps));
  }

  /** @param {Frame[]} frames @param {(index: number) => object} practiceFrom @param {number} index */
  load(frames, practiceFrom, index = 0) {
    [this.frames, this.#practiceFrom] = [frames, practiceFrom];
    this.#scrubber.max = String(frames.length - 1);
    one("#transport").removeAttribute("disabled");
    this.seek(index);
  }

  /** Start a practice game from the frame that is showing. */
  #startPractice() {
    this.pause();
    const resigned = this.frames[this.index].action?.[0] === "resign";
    start(this.#playOn, this.startUrl, this.#practiceFrom(this.index - (resigned ? 1 : 0)));
  }

  /** @param {number} index */
  seek(index) {
    this.pause();
    if (this.frames[index]) this.#show(index, Math.abs(index - this.index) === 1);
  }

  /** @param {1 | -1} change */
  step(change) {
    const [from, to] = [this.frames[this.index], this.frames[this.index + change]];
    if (!to) return;
    this.seek(this.index + change);
    this.table.messages.say(change > 0 && to.action ? describeChange(from.view, to.action, to.view) : this.#place());
  }

  play() {
    if (this.frames.length < 2) return;
    if (this.index === this.frames.length - 1) this.seek(0);
    this.#toggle.dataset.playing = "";
    this.#next(0.4);
  }

  pause() {
    clearTimeout(this.#timer);
    this.#timer = 0;
    delete this.#toggle.dataset.playing;
  }

  /** @param {number} steps */
  #next(steps) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(
      () => {
        const before = this.table.view;
        this.#show(this.index + 1, true);
        const eventful = before.stock !== this.table.view.stock || before.runs.length !== this.table.view.runs.length;
        if (this.index === this.frames.length - 1) this.pause();
        else this.#next(eventful ? LONG_STEP : 1);
      },
      (steps * STEP_MS) / Number(this.#speed.value),
    );
  }

  #place() {
    return interpolate(gettext("Step %(number)s of %(count)s"), { number: this.index, count: this.frames.length - 1 });
  }

  /** @param {number} index @param {boolean} animate */
  #show(index, animate) {
    const frame = this.frames[index];
    this.index = index;
    showFrame(this.table, frame, animate);
    this.table.whenSettled(() => showScore(frame));
    write(one("#clock"), frame.at_ms === null ? "–" : clock(frame.at_ms));
    write(one("#place"), `${index} / ${this.frames.length - 1}`);
    this.#scrubber.value = String(index);
    this.#scrubber.setAttribute("aria-valuetext", this.#place());
    this.#playOn.disabled = frame.view.runs.length === RUNS_TO_WIN;
    this.onFrame(index, animate);
  }
}
