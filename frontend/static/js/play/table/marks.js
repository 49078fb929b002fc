/** What is lit up on a table. It keeps a list, since searching the cards' many shapes would hold up every tap. */

import { afterNextFrame } from "./animations.js";

export class Marks {
  /** The copies that show where a hint would put its cards. They go with the marks. @type {HTMLElement[]} */
  ghosts = [];
  /** @type {Set<HTMLElement>} */
  #lit = new Set();
  /** What `clearSoon` has yet to put out. @type {Set<HTMLElement>} */
  #fading = new Set();

  /** @param {string} kind @param {HTMLElement[]} elements */
  add(kind, elements) {
    for (const element of elements) {
      element.dataset.mark = kind;
      this.#lit.add(element);
      this.#fading.delete(element);
    }
  }

  /** @param {string} [kind] Every kind, if none is given. */
  clear(kind) {
    for (const element of this.#lit) if (!kind || element.dataset.mark === kind) this.#putOut(element);
    if (!kind) this.#removeGhosts();
  }

  /** Put out every mark a frame from now. A frame in which cards only move needs no painting, and comes sooner. */
  clearSoon() {
    this.#removeGhosts();
    if (this.#fading.size === this.#lit.size) return;
    this.#fading = new Set(this.#lit);
    afterNextFrame(() => {
      for (const element of this.#fading) this.#putOut(element);
    });
  }

  /** @param {HTMLElement} element */
  #putOut(element) {
    delete element.dataset.mark;
    this.#lit.delete(element);
    this.#fading.delete(element);
  }

  #removeGhosts() {
    for (const copy of this.ghosts.splice(0)) copy.remove();
  }
}
