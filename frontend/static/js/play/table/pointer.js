/** Dragging and tapping, for a mouse, a finger or a pen. */

import { absorbSecondTap, DOUBLE_TAP_MS } from "../../shared/double-tap.js";
import { moveBetween, runLength, topOf, UNSEEN } from "../rules.js";
import { columnAt, leftOf } from "./layout.js";

/**
 * @typedef {object} Grip
 * @property {number} pointer
 * @property {number} column
 * @property {number} count
 * @property {number} x Where the press began.
 * @property {number} y
 * @property {number} time
 * @property {import("./diff.js").Piece[]} pieces
 * @property {boolean} dragging
 * @property {number | null} aim The column that is marked as the target.
 */

/** A press that moves less than this many pixels is a tap. */
const SLOP = 6;
/** A second tap this near the first would move the card that the first uncovered. The next column is farther. */
const DOUBLE_TAP_REACH = 20;
/** How far, in columns, a run may be let go from a column that takes it. */
const REACH = 1.15;

/** Screen readers on phones activate a button with a made-up press that has no size or no pressure. @param {PointerEvent} event */
const isVirtual = (event) =>
  (!event.width && !event.height) ||
  (/Android/.test(navigator.userAgent) && event.pointerType === "mouse" && !event.pressure);

export class Pointer {
  /** @type {Grip | null} */
  #grip = null;
  #lastTap = { x: 0, y: 0, time: -Infinity };
  #pressed = false;

  /**
   * @param {import("./table.js").Table} table
   * @param {import("./keyboard.js").Keyboard} keyboard Takes the presses that are no pointer's.
   */
  constructor(table, keyboard) {
    this.table = table;
    this.keyboard = keyboard;
    table.buttons.forEach((button, column) => {
      button.addEventListener("pointerdown", (event) => this.#press(event));
      button.addEventListener("contextmenu", (event) => this.#grip && event.preventDefault());
      // The click that would follow a tap is not needed, and finding its target would hold up the move's first frame.
      button.addEventListener("touchend", (event) => {
        if (this.#pressed && event.cancelable) event.preventDefault();
        this.#pressed &&= !event.defaultPrevented;
      });
      button.addEventListener("click", (event) => {
        if (!event.detail || !this.#pressed) keyboard.activate(column);
        this.#pressed = false;
      });
    });
    // Without this, Chrome takes a quick drag for a fling, and swallows the next tap on a button to stop it.
    table.layer.addEventListener("touchmove", (event) => this.#grip && event.cancelable && event.preventDefault());
    addEventListener("pointermove", (event) => this.#move(event));
    addEventListener("pointerup", (event) => {
      const { playable } = table;
      this.#release(event);
      // The winning tap must not press what appears in place of the cards.
      if (playable && !table.playable) absorbSecondTap(event);
    });
    addEventListener("pointercancel", (event) => event.pointerId === this.#grip?.pointer && this.#letGo());
    addEventListener("keydown", (event) => event.key === "Escape" && this.#letGo());
    addEventListener("blur", () => this.#letGo());
    table.onLayout.push((refitted) => this.#carryOn(refitted));
  }

  /** @param {PointerEvent} event */
  #press(event) {
    this.#pressed = !isVirtual(event);
    const { table } = this;
    if (!this.#pressed || !table.playable || event.button || !event.isPrimary) return;
    this.#letGo();
    this.keyboard.putBack();
    table.marks.clear();
    const { clientX: x, clientY: y, timeStamp: time } = event;
    const { column, count } = table.cardsAt(x, y);
    const { up } = table.view.columns[column];
    if (!count || topOf(up) === UNSEEN) return;
    const pieces = table.run(column, count);
    this.#grip = { pointer: event.pointerId, column, count, x, y, time, pieces, dragging: false, aim: null };
    if (count > runLength(up)) return;
    table.mark("held", column, count);
    // Now, since a change of stacking or of layers would hold up the move's first frame.
    table.raise(pieces);
    for (const piece of pieces) piece.element.classList.add("gripped");
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const [grip, { table }] = [this.#grip, this];
    if (event.pointerId !== grip?.pointer) return;
    const [dx, dy] = [event.clientX - grip.x, event.clientY - grip.y];
    if (!grip.dragging && (Math.hypot(dx, dy) < SLOP || !this.#lift(grip))) return;
    for (const piece of grip.pieces) table.place(piece, dx, dy);
    const aim = this.#dropAt(grip, dx)?.[2] ?? null;
    if (aim === grip.aim) return;
    grip.aim = aim;
    table.marks.clear("target");
    if (aim !== null) table.mark("target", aim);
  }

  /** Start to drag. A press that fell just short of the run takes the run, since strips are thinner than fingers. @param {Grip} grip */
  #lift(grip) {
    const { table } = this;
    const length = runLength(table.view.columns[grip.column].up);
    if (grip.count > length + 1) return this.#refuse(grip);
    grip.count = Math.min(grip.count, length);
    grip.pieces = table.run(grip.column, grip.count);
    grip.dragging = true;
    table.layer.classList.remove("instant");
    for (const piece of grip.pieces) {
      for (const animation of piece.element.getAnimations()) if (!("animationName" in animation)) animation.finish();
      piece.element.classList.add("gripped", "dragged");
    }
    table.raise(grip.pieces);
    return true;
  }

  /** Say why the pressed cards cannot be lifted, and show which can. @param {Grip} grip */
  #refuse({ column, count }) {
    const { up } = this.table.view.columns[column];
    this.#letGo();
    this.table.mark("source", column, runLength(up));
    this.table.onMiss(count > up.length ? "face_down" : "not_a_run");
    return false;
  }

  /** The legal move to the column nearest the dragged cards, if one is within reach. @param {Grip} grip @param {number} dx */
  #dropAt({ column, count }, dx) {
    const { view, measures } = this.table;
    const position = column + dx / measures.pitch;
    if (Math.abs(position - column) < 0.4) return null;
    const near = [...view.columns.keys()]
      .filter((to) => to !== column && Math.abs(to - position) <= REACH)
      .sort((a, b) => Math.abs(a - position) - Math.abs(b - position));
    const moves = near.map((to) => moveBetween(view, column, to, count));
    // A different part of the run is taken only for the column that the cards are right over.
    return moves.find((move, order) => move && (move[3] === count || !order)) ?? null;
  }

  /** @param {PointerEvent} event */
  #release(event) {
    const [grip, { table }] = [this.#grip, this];
    if (event.pointerId !== grip?.pointer) return;
    const { column, count } = grip;
    const [dx, dy] = [event.clientX - grip.x, event.clientY - grip.y];
    const slipped = event.timeStamp - grip.time < 200 && Math.hypot(dx, dy) < SLOP * 2;
    if (!grip.dragging || slipped) return this.#tap(grip);
    const move = this.#dropAt(grip, dx);
    const over = columnAt(table.measures, leftOf(table.measures, column) + table.measures.width / 2 + dx);
    this.#letGo();
    if (move || over !== column) table.onIntent(move ?? ["move", column, over, count]);
  }

  /** @param {Grip} grip */
  #tap(grip) {
    const [{ table }, { column, count, x, y, time }, last] = [this, grip, this.#lastTap];
    this.#letGo();
    if (time - last.time < DOUBLE_TAP_MS && Math.hypot(x - last.x, y - last.y) < DOUBLE_TAP_REACH) return;
    this.#lastTap = { x, y, time };
    if (count > runLength(table.view.columns[column].up)) return void this.#refuse(grip);
    table.send(column, count);
  }

  /** A reply from the server may redraw the table in mid-drag; the drag lasts if its cards are still on top. @param {boolean} refitted */
  #carryOn(refitted) {
    const grip = this.#grip;
    if (!grip) return;
    const onTop = this.table.run(grip.column, grip.count)[0] === grip.pieces[0];
    if (refitted || !onTop || !this.table.playable) this.#letGo();
    grip.aim = null;
  }

  #letGo() {
    const grip = this.#grip;
    if (!grip) return;
    this.#grip = null;
    this.table.marks.clearSoon();
    for (const piece of grip.pieces) {
      piece.element.classList.remove("gripped", "dragged");
      this.table.place(piece);
    }
  }
}
