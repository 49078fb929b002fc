/** Counts that rise along a game, drawn as steps in the paths of an `svg.chart`. */

import { one } from "../../shared/dom.js";

/** The chart's drawing is this wide and high, and is stretched to fit. */
const SIZE = 100;

export class Chart {
  #element;
  #last;

  /** @param {HTMLElement} element @param {number} last The step or move at its right edge. */
  constructor(element, last) {
    this.#element = element;
    this.#last = Math.max(1, last);
  }

  /** @param {string} name @param {number[][]} points Each is a step or move, and the count there. @param {number} most */
  line(name, points, most) {
    this.#draw(name, this.#steps(points, most));
  }

  /** A line, filled down to the foot. @param {string} name @param {number[][]} points @param {number} most */
  area(name, points, most) {
    this.#draw(name, `${this.#steps(points, most)}V${SIZE}z`);
  }

  /** Fill the whole height, from here to the right edge. @param {string} name @param {number} from */
  shade(name, from) {
    this.#draw(name, `M${this.#x(from)} 0H${SIZE}V${SIZE}H${this.#x(from)}z`);
  }

  /** @param {number} at */
  point(at) {
    this.#draw("cursor", `M${this.#x(at)} 0V${SIZE}`);
  }

  /** @param {(at: number) => void} listener Hears of the step or move that is clicked. */
  onPick(listener) {
    this.#element.addEventListener("click", ({ clientX }) => {
      const { left, width } = this.#element.getBoundingClientRect();
      listener(Math.round(((clientX - left) / width) * this.#last));
    });
  }

  /** @param {number[][]} points @param {number} most */
  #steps(points, most) {
    return `M0 ${SIZE}${points.map(([at, count]) => `H${this.#x(at)}V${SIZE - (SIZE * count) / most}`).join("")}`;
  }

  /** @param {string} name @param {string} path */
  #draw(name, path) {
    one(`.chart-${name}`, this.#element).setAttribute("d", path);
  }

  /** @param {number} at */
  #x(at) {
    return ((SIZE * Math.min(at, this.#last)) / this.#last).toFixed(2);
  }
}
