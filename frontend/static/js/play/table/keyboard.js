/** Playing by keyboard or screen reader: choose a column to pick up its run, and another to put it down. */

import { one } from "../../shared/dom.js";
import { gettext, interpolate } from "../../shared/i18n.js";
import { COLUMNS, moveBetween, runLength } from "../rules.js";
import { describeColumn, describeRun, describeRuns } from "./descriptions.js";
import { addShortcuts, isKeyFor } from "./shortcuts.js";

export class Keyboard {
  /** @type {{column: number, count: number, base: import("./diff.js").Piece} | null} */
  #held = null;
  #cursor = 0;
  /** Touch screen readers have no arrow keys to choose a part of the run with. */
  #fewer;

  /** @param {import("./table.js").Table} table */
  constructor(table) {
    this.table = table;
    this.#fewer = one(".fewer", table.root);
    table.layer.addEventListener("keydown", (event) => this.#steer(event));
    addEventListener("keydown", (event) => this.#enter(event));
    table.layer.addEventListener("focusin", ({ target }) => {
      this.#cursor = table.buttons.indexOf(/** @type {HTMLElement} */ (target));
      for (const button of table.buttons) button.tabIndex = button === target ? 0 : -1;
    });
    for (const type of ["keyup", "pointerdown"]) {
      table.layer.addEventListener(type, () => table.layer.classList.toggle("by-keyboard", type === "keyup"));
    }
    table.onLayout.push(() => this.#carryOn());
    this.#fewer.addEventListener("click", () => this.#resize(-1, true));
    const digits = table.buttons.map((_, column) => [String((column + 1) % COLUMNS), () => this.#choose(column)]);
    // Not a shortcut, so that the page can give Escape a meaning as well.
    table.root.addEventListener("keydown", ({ key }) => {
      if (key === "Escape" && this.putBack()) table.messages.say(gettext("Put back."));
    });
    addShortcuts(table, {
      ...Object.fromEntries(digits),
      c: () => this.table.messages.say(describeColumn(table.view.columns[this.#cursor], this.#cursor)),
      t: () => this.#readTable(),
    });
  }

  /** Pick up this column's run; put the held cards here; or, if they are from here, send them to their best home. @param {number} column */
  activate(column) {
    const [held, { table }] = [this.#held, this];
    if (!table.playable) return;
    if (!held) return this.#pickUp(column);
    this.putBack();
    if (held.column === column) return table.send(column, held.count);
    const { column: from, count } = held;
    table.onIntent(moveBetween(table.view, from, column, count) ?? ["move", from, column, count]);
  }

  /** @returns {boolean} Whether anything was held. */
  putBack() {
    if (!this.#held) return false;
    if (document.activeElement === this.#fewer) this.#focus(this.#cursor);
    this.table.buttons[this.#held.column].removeAttribute("aria-pressed");
    this.table.marks.clear("held");
    this.#fewer.hidden = true;
    this.#held = null;
    return true;
  }

  /** @param {number} column */
  #focus(column) {
    this.table.buttons[column].focus();
  }

  /** @param {number} column */
  #choose(column) {
    this.#focus(column);
    this.activate(column);
  }

  /** @param {number} column */
  #pickUp(column) {
    const count = runLength(this.table.view.columns[column].up);
    if (count) this.#hold(column, count);
    else this.table.messages.say(describeColumn(this.table.view.columns[column], column));
  }

  /** @param {number} column @param {number} count */
  #hold(column, count) {
    const { table } = this;
    const { up } = table.view.columns[column];
    this.#held = { column, count, base: table.run(column, count)[0] };
    table.marks.clear();
    table.mark("held", column, count);
    table.buttons[column].setAttribute("aria-pressed", "true");
    this.#fewer.hidden = runLength(up) < 2;
    this.table.messages.say(
      interpolate(gettext("Holding %(cards)s. Choose a column."), { cards: describeRun(up.slice(-count)) }),
    );
  }

  /** @param {number} change */
  #resize(change, wrap = false) {
    if (!this.table.playable) return;
    if (!this.#held) return this.#pickUp(this.#cursor);
    const { column, count } = this.#held;
    const length = runLength(this.table.view.columns[column].up);
    this.#hold(column, Math.min(length, count + change || (wrap ? length : 1)));
  }

  /** Bring the focus to the cards when their keys are pressed where they mean nothing else. @param {KeyboardEvent} event */
  #enter(event) {
    const { key, target, metaKey } = event;
    if (!this.table.playable || metaKey || !(target instanceof Element) || !isKeyFor(event, this.table.root)) return;
    const arrow = /^(Arrow|Home$|End$)/.test(key) && target.matches("body, a, button");
    if (!arrow && !(key === "Enter" && target === document.body)) return;
    event.preventDefault();
    this.#focus(this.#cursor);
    if (key === "Enter") this.activate(this.#cursor);
    else if (key !== "ArrowLeft" && key !== "ArrowRight") this.#steer(event);
  }

  /** @param {KeyboardEvent} event */
  #steer(event) {
    /** @type {Record<string, () => void>} */
    const steps = {
      ArrowLeft: () => this.#focus((this.#cursor + COLUMNS - 1) % COLUMNS),
      ArrowRight: () => this.#focus((this.#cursor + 1) % COLUMNS),
      Home: () => this.#focus(0),
      End: () => this.#focus(COLUMNS - 1),
      ArrowUp: () => this.#resize(1),
      ArrowDown: () => this.#resize(-1),
    };
    // A held Enter key would pick up and send one run after another.
    if (event.key === "Enter" && event.repeat) event.preventDefault();
    if (!steps[event.key] || event.altKey || event.metaKey) return;
    event.preventDefault();
    steps[event.key]();
  }

  #readTable() {
    const { view, tray } = this.table;
    const ends = view.columns.map(({ up }, index) => describeColumn({ down: 0, up: up.slice(-runLength(up)) }, index));
    this.table.messages.say(
      [...ends, tray.stock.getAttribute("aria-label"), describeRuns(view.runs.length)].join(". "),
    );
  }

  /** The hold outlasts a redrawn table for as long as its cards are still on top. */
  #carryOn() {
    const [held, { table }] = [this.#held, this];
    if (!held) return;
    if (table.playable && table.run(held.column, held.count)[0] === held.base)
      table.mark("held", held.column, held.count);
    else this.putBack();
  }
}
