/** What becomes of each thing that a learner tries in one step of the tutorial. It knows nothing of the page. */

import { advance, COLUMNS, DECK_SIZE, refusal } from "../play/rules.js";

/**
 * @typedef {import("../play/rules.js").Move | ["deal"]} Action
 * @typedef {{text: string, action: Action, refused: boolean}} Task
 * @typedef {{title: string, columns: {down: string[], up: string[]}[], stock: string[], tasks: Task[], rule: string}} Step
 */

export class Attempt {
  #done = 0;
  /** The hidden cards, each where `advance` looks for it. @type {string[]} */
  #deck = [];

  /** @param {Step} step */
  constructor(step) {
    const { columns, stock } = step;
    this.step = step;
    /** @type {import("../play/rules.js").View} */
    this.view = { columns: columns.map(({ down, up }) => ({ down: down.length, up })), stock: stock.length, runs: [] };
    for (const [column, { down }] of columns.entries()) {
      for (const [row, card] of down.entries()) this.#deck[row * COLUMNS + column] = card;
    }
    for (const [at, card] of stock.entries()) this.#deck[DECK_SIZE - stock.length + at] = card;
  }

  /** What to do next, until the step is finished. @returns {Task | undefined} */
  get task() {
    return this.step.tasks[this.#done];
  }

  /**
   * Only the action that was asked for changes `view`, so the step can always be finished.
   * @param {Action} action
   * @returns {{asked: boolean, refusal: string | null, after: import("../play/rules.js").View}} `after` is where it leads.
   */
  try(action) {
    const code = refusal(this.view, action);
    const after = code ? this.view : advance(this.view, action, this.#deck);
    // A learner who avoids a refusal need not be made to see it.
    const at = this.#done + (this.task?.refused && !code ? 1 : 0);
    const asked = this.step.tasks[at]?.action.join() === action.join();
    if (asked) [this.view, this.#done] = [after, at + 1];
    return { asked, refusal: code, after };
  }
}
