/** The table: it draws a view and passes on what the player means to do. It knows nothing of the network. */

import { all, one } from "../../shared/dom.js";
import { bestHome, COLUMNS, RANKS, rankOf, runLength, sameColumn, sizeOf, UNSEEN } from "../rules.js";
import { afterNextFrame, enter, flip, ghost, leave, shake, transformTo } from "./animations.js";
import { paintCard } from "./card.js";
import { describeColumn } from "./descriptions.js";
import { diff } from "./diff.js";
import { Keyboard } from "./keyboard.js";
import { columnAt, fan, leftOf, measure } from "./layout.js";
import { Marks } from "./marks.js";
import { Messages } from "./messages.js";
import { Pointer } from "./pointer.js";
import { Tray } from "./tray.js";

/**
 * @typedef {import("../rules.js").View} View
 * @typedef {import("../rules.js").Action} Action
 * @typedef {import("./diff.js").Piece} Piece
 */

/** Cards narrower than this have no room for pips, nor for a two-headed figure. */
const DETAIL_FROM = 54;

export class Table {
  /** @type {View} */
  view = { columns: Array(COLUMNS).fill({ down: 0, up: [] }), stock: 104, runs: [] };
  /** Whether the player may move cards. */
  playable = false;
  /** Hears each action that the player means to make, legal or not. @type {(action: Action) => void} */
  onIntent = () => {};
  /** Hears of a gesture that means no action: "face_down", "not_a_run" or "no_home". @type {(why: string) => void} */
  onMiss = () => {};
  /** Hears that the cards were laid out anew, and whether for a new size. @type {((refitted: boolean) => void)[]} */
  onLayout = [];

  measures = measure(360, 480);
  /** @type {import("./card.js").Look} */
  look = { classic: false, pips: false, courts: true };
  /** @type {Piece[][]} */
  piles = this.view.columns.map(() => []);
  /** Each column's result of `fan`. @type {number[][]} */
  edges = [];
  /** A card that moves goes above every other, so stacking never has to be put right after a flight. */
  #height = 0;
  #width = 0;
  /** What stands over the foot of the table. @type {HTMLElement | null} */
  #cover = null;
  /** Where each column has to end, so as to stay in sight. @type {number[]} */
  #ends = [];
  /** What `#settle` has yet to draw: columns, and new cards with where they come from. @type {Set<number>} */
  #unsettled = new Set();
  /** @type {Map<Piece, number | "stock">} */
  #entering = new Map();
  /** What `whenSettled` has put off. @type {Set<() => void>} */
  #waiting = new Set();

  /**
   * @param {HTMLElement} root A `[data-table]` element, as in play/frame.html. The table touches nothing outside it.
   * @param {{animated: boolean, shortcuts: boolean, largePrint?: boolean, classic?: boolean}} settings Read afresh at
   * each use. Call `refit` when the last two change.
   */
  constructor(root, settings) {
    this.root = root;
    this.settings = settings;
    this.stage = one(".stage", root);
    this.felt = one(".felt", root);
    this.layer = one(".cards", root);
    this.buttons = all(".pile", root);
    this.tray = new Tray(root);
    this.messages = new Messages(root);
    this.marks = new Marks();
    new Pointer(this, new Keyboard(this));
    this.tray.stock.addEventListener("click", () => this.playable && this.onIntent(["deal"]));
    this.refit();
    new ResizeObserver(() => this.refit()).observe(this.felt);
  }

  /** Close up the columns that this element's notes would otherwise hide. @param {HTMLElement} cover */
  keepClearOf(cover) {
    this.#cover = cover;
    // Measuring forces a layout, which would hold up a move. So only a note that appears is met before it is painted.
    const appears = (/** @type {MutationRecord} */ { target }) => !(/** @type {HTMLElement} */ (target).hidden);
    const watcher = new MutationObserver((changes) => changes.some(appears) && this.#makeRoom());
    watcher.observe(cover, { subtree: true, attributeFilter: ["hidden"] });
    new ResizeObserver(() => this.#makeRoom()).observe(cover);
  }

  /**
   * An animated change is drawn in two frames, so that the first comes quickly: it only sets off the cards that move.
   * @param {View} view @param {{animate?: boolean}} [options]
   */
  show(view, { animate = true } = {}) {
    const moving = animate && this.settings.animated;
    const opening = !this.piles.flat().length;
    const { piles, arrived, entered, left } = diff(this.piles, this.view, view);
    const [first] = entered;
    // Measure before anything changes, so that it costs no layout.
    const origin = moving && !opening && first && this.#spotOf(first[1]);
    if (moving) this.#dismiss(left);
    else for (const { element } of left.keys()) element.remove();
    this.layer.classList.toggle("instant", !moving);
    if (moving) this.marks.clearSoon();
    else this.marks.clear();
    const changed = [...view.columns.keys()].filter((at) => !sameColumn(view.columns[at], this.view.columns[at]));
    [this.view, this.piles] = [view, piles];
    for (const column of changed) this.#fan(column);
    this.raise(arrived);
    for (const piece of arrived) this.place(piece);
    for (const piece of left.keys()) this.#entering.delete(piece);
    for (const [piece, home] of entered) this.#entering.set(piece, home);
    if (origin) {
      this.layer.append(first[0].element);
      enter(first[0].element, origin, 0);
    }
    if (moving && !opening) {
      this.layer.setAttribute("aria-busy", "true");
      afterNextFrame(() => this.#settle());
    } else this.#settle();
    for (const listener of this.onLayout) listener(false);
  }

  /**
   * Do this now, unless a move's first frame is on its way, which new text or styles would hold up. Then do it after, once.
   * @param {() => void} work
   */
  whenSettled(work) {
    if (this.layer.hasAttribute("aria-busy")) this.#waiting.add(work);
    else work();
  }

  /** Draw the rest of what has changed: the other new cards, the columns closing up, faces and the tray. */
  #settle() {
    const moving = !this.layer.classList.contains("instant");
    const entering = this.#entering;
    this.#entering = new Map();
    const spots = new Map([...new Set(moving ? entering.values() : [])].map((home) => [home, this.#spotOf(home)]));
    const order = [...entering.keys()].sort((a, b) => (entering.size > COLUMNS ? a.at.y - b.at.y : 0));
    const delays = new Map(order.map((piece, turn) => [piece, turn * Math.min(28, 420 / order.length)]));
    this.#drawColumns();
    for (const [piece, home] of entering) {
      if (piece.element.isConnected) continue;
      this.layer.append(piece.element);
      const from = spots.get(home);
      if (from) enter(piece.element, from, delays.get(piece) ?? 0);
    }
    for (const piece of this.piles.flat()) {
      if (piece.card === piece.painted) continue;
      const turning = piece.painted === UNSEEN && typeof entering.get(piece) !== "number";
      this.#paint(piece);
      if (moving && turning) flip(piece.element, delays.get(piece) ?? 0);
    }
    this.tray.show(this.view, moving);
    this.layer.removeAttribute("aria-busy");
    for (const work of this.#waiting) {
      this.#waiting.delete(work);
      work();
    }
  }

  /** The top `count` cards of a column, lowest first. @param {number} column @param {number} count */
  run(column, count) {
    return this.piles[column].slice(this.piles[column].length - count);
  }

  /** The column under a point of the window, and how many cards lie from that point down. @param {number} x @param {number} y */
  cardsAt(x, y) {
    const { left, top } = this.layer.getBoundingClientRect();
    const column = columnAt(this.measures, x - left);
    const size = this.piles[column].length;
    const below = this.edges[column].slice(1, size).filter((edge) => edge > y - top).length;
    return { column, count: Math.min(below + 1, size) };
  }

  /** Put cards above all others, unless they are there, as dragged cards are. @param {Piece[]} pieces Lowest first. */
  raise(pieces) {
    const base = this.#height - pieces.length + 1;
    if (pieces.every(({ element }, row) => element.style.zIndex === String(base + row))) return;
    for (const { element } of pieces) {
      this.#height += 1;
      element.style.zIndex = String(this.#height);
    }
  }

  /** Draw a card at its place, or at a distance from it. @param {Piece} piece */
  place({ element, at }, dx = 0, dy = 0) {
    element.style.transform = transformTo({ x: at.x + dx, y: at.y + dy });
  }

  /**
   * Light up the top `count` cards of a column, or its outline if it is empty.
   * @param {"held" | "source" | "target"} kind @param {number} column
   */
  mark(kind, column, count = 1) {
    const cards = this.run(column, Math.min(count, this.piles[column].length)).map((piece) => piece.element);
    this.marks.add(kind, cards.length ? cards : [this.buttons[column]]);
  }

  /** Show an action without making it. @param {Action} action */
  suggest(action) {
    this.#settle();
    this.marks.clear();
    if (action[0] === "deal") this.marks.add("source", [this.tray.stock]);
    if (action[0] !== "move") return;
    const [, from, to, count] = action;
    this.mark("source", from, count);
    this.mark("target", to);
    if (!this.settings.animated) return;
    this.#makeRoom();
    const [cards, { down, up }] = [this.run(from, count), this.view.columns[to]];
    const joined = { down, up: [...up, ...cards.map((piece) => piece.card)] };
    const tops = fan(this.measures, joined, this.#ends[to]).slice(-count - 1);
    const x = leftOf(this.measures, to);
    this.marks.ghosts = cards.map((piece, row) => ghost(piece.element, { x, y: tops[row] }));
    this.layer.append(...this.marks.ghosts);
  }

  /** Send the top `count` cards of a column to their best home. @param {number} column @param {number} count */
  send(column, count) {
    const move = bestHome(this.view, column, count);
    if (move) return this.onIntent(move);
    if (this.settings.animated) for (const piece of this.run(column, count)) shake(piece.element);
    this.onMiss("no_home");
  }

  /** Fit the cards to the room that there is, and to the settings. */
  refit() {
    const width = this.layer.clientWidth;
    const room = this.felt.clientHeight - this.layer.offsetTop - 2;
    const { largePrint = false, classic = false } = this.settings;
    const [resized, before] = [width !== this.#width, JSON.stringify(this.look)];
    [this.#width, this.measures] = [width, measure(width, room, largePrint)];
    const detailed = this.measures.width >= DETAIL_FROM;
    this.look = { classic, pips: detailed && !largePrint, courts: !largePrint && (detailed || !classic) };
    for (const name of /** @type {const} */ (["width", "height", "index"])) {
      this.felt.style.setProperty(`--card-${name}`, `${this.measures[name]}px`);
    }
    this.layer.classList.add("instant");
    if (before !== JSON.stringify(this.look)) for (const piece of this.piles.flat()) this.#paint(piece);
    this.#ends = this.#findEnds();
    this.#layOut([...this.view.columns.keys()], resized);
  }

  #findEnds() {
    const { measures } = this;
    const [cover, felt] = [this.#cover?.getBoundingClientRect(), this.felt.getBoundingClientRect()];
    return this.buttons.map((_, column) => {
      const left = felt.left + leftOf(measures, column);
      const under = cover?.height && left < cover.right && left + measures.width > cover.left;
      return under ? Math.floor(cover.top - felt.top - this.layer.offsetTop - 4) : measures.room;
    });
  }

  #makeRoom() {
    const before = this.#ends;
    this.#ends = this.#findEnds();
    const changed = [...before.keys()].filter((column) => before[column] !== this.#ends[column]);
    if (changed.length) this.#layOut(changed);
  }

  /** @param {Piece} piece */
  #paint(piece) {
    paintCard(piece.element, piece.card, this.look);
    piece.painted = piece.card;
  }

  /** @param {number[]} columns The columns whose cards may have to move. */
  #layOut(columns, refitted = false) {
    for (const column of columns) this.#fan(column);
    this.#drawColumns();
    for (const listener of this.onLayout) listener(refitted);
  }

  /** Work out where a column's cards lie, without drawing them there. @param {number} number */
  #fan(number) {
    const edges = fan(this.measures, this.view.columns[number], this.#ends[number]);
    for (const [row, piece] of this.piles[number].entries())
      piece.at = { x: leftOf(this.measures, number), y: edges[row] };
    this.edges[number] = edges;
    this.#unsettled.add(number);
  }

  #drawColumns() {
    for (const column of this.#unsettled) this.#drawColumn(column);
    this.#unsettled.clear();
    const [{ room }, longest] = [this.measures, Math.max(...this.edges.flat())];
    this.felt.classList.toggle("scrolls", longest > room + 1);
    this.layer.style.height = `${Math.max(longest, room)}px`;
  }

  /** @param {number} number */
  #drawColumn(number) {
    const [{ measures }, column, button] = [this, this.view.columns[number], this.buttons[number]];
    const [x, edges, size] = [leftOf(measures, number), this.edges[number], sizeOf(column)];
    // While the top card is on its way from the server, nobody knows yet what can be lifted.
    const liftable = column.up.includes(UNSEEN) ? null : runLength(column.up);
    this.piles[number].forEach((piece, row) => {
      const { classList, style } = piece.element;
      const [strip, reach] = [edges[row + 1] - edges[row], edges[size] - edges[row]];
      if (!classList.contains("dragged")) this.place(piece);
      if (liftable !== null) classList.toggle("buried", row >= column.down && row < size - liftable);
      style.setProperty("--strip", row >= column.down && strip < measures.index ? `${strip}px` : "");
      style.maxHeight = reach < measures.height ? `${reach}px` : "";
      classList.toggle("cut", reach < measures.height);
    });
    button.style.left = `${x}px`;
    button.style.height = `${edges[edges.length - 1]}px`;
    button.setAttribute("aria-label", describeColumn(column, number));
  }

  /** Where the stock or a finished run lies, as seen from the cards. @param {number | "stock"} home */
  #spotOf(home) {
    const [box, layer] = [this.tray.boxOf(home), this.layer.getBoundingClientRect()];
    const { width, height } = this.measures;
    const [x, y] = [box.left + (box.width - width) / 2, box.top + (box.height - height) / 2];
    return { x: x - layer.left, y: y - layer.top, scale: box.height / height };
  }

  /** Fly cards to a finished run's place, or back to the stock. @param {Map<Piece, number | "stock">} left */
  #dismiss(left) {
    if (!left.size) return;
    const { strip, room } = this.measures;
    /** @type {Piece[]} */
    const joining = [];
    let above = { x: 0, y: 0 };
    for (const [piece, home] of left) {
      if (piece.card !== piece.painted) this.#paint(piece);
      // The cards that finish a run join it first, so that the player sees it whole before it goes.
      const rank = rankOf(piece.card);
      if (home !== "stock" && rank < RANKS.length && piece.at.x !== above.x) {
        piece.at = { x: above.x, y: above.y + Math.min(strip, (room - above.y) / (rank + 2)) };
        this.place(piece);
        joining.push(piece);
      }
      above = piece.at;
    }
    this.raise(joining);
    afterNextFrame(() => {
      const spots = new Map([...left].map(([piece, home]) => [piece, this.#spotOf(home)]));
      this.raise([...left.keys()]);
      for (const [piece, spot] of spots) {
        piece.element.classList.add("leaving");
        leave(piece.element, spot, left.get(piece) === "stock" ? 0 : 200 + (rankOf(piece.card) - 1) * 30);
      }
    });
  }
}
