/** A game's progress, action by action: the cards turned up and the runs finished, each as a part of all there are. */

import { one } from "../../shared/dom.js";
import { FACE_DOWN, RUNS_TO_WIN } from "../rules.js";

/** The chart's drawing is this wide and high, and is stretched to fit. */
const SIZE = 100;

export class Chart {
  #element = one("#chart");

  /**
   * @param {[runs: number, turned: number][]} progress
   * @param {number | null} turningPoint The last action after which a win was found, unless that is the end.
   * @param {(index: number) => void} onPick
   */
  constructor(progress, turningPoint, onPick) {
    this.last = Math.max(1, progress.length - 1);
    const steps = (/** @type {0 | 1} */ which, /** @type {number} */ most) =>
      `M0 ${SIZE}${progress.map((point, at) => `H${this.#x(at)}V${SIZE - (SIZE * point[which]) / most}`).join("")}H${SIZE}`;
    one(".chart-turned", this.#element).setAttribute("d", `${steps(1, FACE_DOWN)}V${SIZE}z`);
    one(".chart-runs", this.#element).setAttribute("d", steps(0, RUNS_TO_WIN));
    if (turningPoint !== null) {
      one(".chart-beyond", this.#element).setAttribute(
        "d",
        `M${this.#x(turningPoint)} 0H${SIZE}V${SIZE}H${this.#x(turningPoint)}z`,
      );
    }
    this.#element.addEventListener("click", ({ clientX }) => {
      const { left, width } = this.#element.getBoundingClientRect();
      onPick(Math.round(((clientX - left) / width) * this.last));
    });
  }

  /** @param {number} index */
  point(index) {
    one(".chart-cursor", this.#element).setAttribute("d", `M${this.#x(index)} 0V${SIZE}`);
  }

  /** @param {number} index */
  #x(index) {
    return ((SIZE * Math.min(index, this.last)) / this.last).toFixed(2);
  }
}
