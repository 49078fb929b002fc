/** Where a run may go, and what follows. It draws a move before the server has judged it, and runs a casual game. */

/**
 * @typedef {{down: number, up: string[]}} Column
 * @typedef {{columns: Column[], stock: number, runs: string[]}} View
 * @typedef {["move", number, number, number]} Move From, to and the number of cards.
 * @typedef {Move | ["deal"] | ["undo"] | ["resign"]} Action
 */

export const RANKS = "A23456789TJQK";
export const COLUMNS = 10;
export const RUNS_TO_WIN = 8;
export const FACE_DOWN = 44;
/** How many of the face-down cards have been turned. @param {View} view */
export const turnedIn = ({ columns }) => columns.reduce((left, { down }) => left - down, FACE_DOWN);
export const DECK_SIZE = 104;

/** A card that has turned up, but whose face the server has yet to send. It fits nowhere and takes nothing. */
export const UNSEEN = "??";

/** @param {string} card */
export const rankOf = (card) => RANKS.indexOf(card[0]) + 1;

/** @param {Column} column */
export const sizeOf = (column) => column.down + column.up.length;

/** The card that is free to move, if there is one. @param {string[]} up @returns {string | undefined} */
export const topOf = (up) => up[up.length - 1];

/** @param {Column} one @param {Column} other */
export const sameColumn = (one, other) => one.down === other.down && one.up.join() === other.up.join();

/** @param {View} one @param {View} other */
export const sameView = (one, other) =>
  one.stock === other.stock &&
  one.runs.join() === other.runs.join() &&
  one.columns.every((column, at) => sameColumn(column, other.columns[at]));

/** @param {string} lower @param {string} upper */
const takes = (lower, upper) => upper !== UNSEEN && rankOf(lower) === rankOf(upper) + 1;

/** Whether `upper` carries on a run that ends with `lower`. @param {string} lower @param {string} upper */
export const continues = (lower, upper) => lower[1] === upper[1] && takes(lower, upper);

/** How many of these face-up cards can be lifted together. @param {string[]} up */
export function runLength(up) {
  if (!up.length || topOf(up) === UNSEEN) return 0;
  let length = 1;
  while (length < up.length && continues(up[up.length - length - 1], up[up.length - length])) length += 1;
  return length;
}

/** The code with which the rules refuse a move or a deal, or null. @param {View} view @param {Action} action */
export function refusal(view, action) {
  if (action[0] === "move") {
    const [, from, to, count] = action;
    const { up } = view.columns[from];
    if (count > runLength(up)) return "not_a_run";
    const onto = topOf(view.columns[to].up);
    return !onto || takes(onto, up[up.length - count]) ? null : "does_not_fit";
  }
  if (action[0] !== "deal") return null;
  if (!view.stock) return "stock_empty";
  if (view.columns.every(sizeOf)) return null;
  return view.columns.reduce((sum, column) => sum + sizeOf(column), 0) < COLUMNS ? "too_few_cards" : "empty_column";
}

/**
 * The view after a legal move or deal. Without the `deck`, each card that turns up is UNSEEN.
 * @param {View} view @param {Move | ["deal"]} action @param {string[]} [deck] @returns {View}
 */
export function advance(view, action, deck = []) {
  const columns = view.columns.map(({ down, up }) => ({ down, up: [...up] }));
  const runs = [...view.runs];
  if (action[0] === "move") columns[action[2]].up.push(...columns[action[1]].up.splice(-action[3]));
  for (const [index, column] of columns.entries()) {
    if (action[0] === "deal") column.up.push(deck[DECK_SIZE - view.stock + index] ?? UNSEEN);
    if (runLength(column.up) === RANKS.length) runs.push(column.up.splice(-RANKS.length)[0][1]);
    if (column.up.length || !column.down) continue;
    column.down -= 1;
    column.up.push(deck[column.down * COLUMNS + index] ?? UNSEEN);
  }
  return { columns, runs, stock: view.stock - (action[0] === "deal" ? COLUMNS : 0) };
}

/**
 * The move from one column to another that takes `count` cards, or else whichever part of the same run fits there.
 * @param {View} view @param {number} from @param {number} to @param {number} count @returns {Move | null}
 */
export function moveBetween(view, from, to, count) {
  const { up } = view.columns[from];
  const onto = topOf(view.columns[to].up);
  const fitting = onto ? rankOf(onto) - rankOf(topOf(up) ?? UNSEEN) : count;
  /** @type {Move} */
  const move = ["move", from, to, fitting];
  return fitting > 0 && !refusal(view, move) ? move : null;
}

/**
 * Where one tap sends the top `count` cards: onto their own suit (the longest run first), onto any card that takes
 * them, or into an empty column. Equal homes are tried rightwards, so that tapping again visits each in turn. Cards
 * with no home bring along as much more of their run as has one.
 * @param {View} view @param {number} from @param {number} count @returns {Move | null}
 */
export function bestHome(view, from, count) {
  const source = view.columns[from];
  for (let taken = count; taken <= runLength(source.up); taken += 1) {
    const card = source.up[source.up.length - taken];
    let [best, bestWorth] = [-1, 0];
    for (let step = 1; step < COLUMNS; step += 1) {
      const to = (from + step) % COLUMNS;
      if (refusal(view, ["move", from, to, taken])) continue;
      const { up } = view.columns[to];
      const intoGap = taken < sizeOf(source) ? 1 : 0;
      const worth = up.length ? 2 + (continues(up[up.length - 1], card) ? runLength(up) : 0) : intoGap;
      if (worth > bestWorth) [best, bestWorth] = [to, worth];
    }
    if (best >= 0) return ["move", from, best, taken];
  }
  return null;
}

/** @param {number} moves @param {View} view */
export const scoreOf = (moves, view) => Math.max(0, 500 - moves + 100 * view.runs.length);
