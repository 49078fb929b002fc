/** The table in words, for screen readers and notes. */

import { gettext, interpolate, ngettext } from "../../shared/i18n.js";
import { continues, sizeOf, topOf, UNSEEN } from "../rules.js";

/** @typedef {import("../rules.js").View} View */

/** @param {string} card */
export function nameOf(card) {
  if (card === UNSEEN) return gettext("a card that is turning up");
  const ranks = { A: gettext("ace"), T: "10", J: gettext("jack"), K: gettext("king") };
  const suits = { S: gettext("spades"), H: gettext("hearts"), D: gettext("diamonds"), C: gettext("clubs") };
  const rank = ranks[/** @type {keyof typeof ranks} */ (card[0])] ?? card[0];
  const values = { rank, suit: suits[/** @type {keyof typeof suits} */ (card[1])] };
  // Translators: the queen has a sentence of her own for languages in which she changes the grammar.
  return interpolate(card[0] === "Q" ? gettext("queen of %(suit)s") : gettext("%(rank)s of %(suit)s"), values);
}

/** @param {string[]} run */
export function describeRun(run) {
  const [first, last] = [nameOf(run[0]), nameOf(run[run.length - 1])];
  return run.length > 1 ? interpolate(gettext("%(first)s down to %(last)s"), { first, last }) : first;
}

/** The free end comes first, since it matters most and a listener can stop there. @param {import("../rules.js").Column} column @param {number} index */
export function describeColumn({ down, up }, index) {
  /** @type {string[][]} */
  const runs = [];
  up.forEach((card, row) => {
    if (row && continues(up[row - 1], card)) runs[0].push(card);
    else runs.unshift([card]);
  });
  const [top, ...covered] = runs.map(describeRun);
  const parts = [top ?? gettext("empty")];
  if (covered.length) parts.push(interpolate(gettext("covering %(cards)s"), { cards: covered.join(", ") }));
  if (down) parts.push(interpolate(gettext("%(count)s face down"), { count: down }));
  return interpolate(gettext("Column %(number)s: %(cards)s"), { number: index + 1, cards: parts.join("; ") });
}

/** @param {number} count */
export const describeRuns = (count) => interpolate(gettext("%(count)s of 8 runs complete"), { count });

/** What an action does, said before it is made. @param {View} view @param {import("../rules.js").Action} action */
export function describeAction(view, action) {
  if (action[0] === "deal") return gettext("Deal from the stock.");
  if (action[0] === "undo") return gettext("Undo.");
  if (action[0] === "resign") return gettext("Resign.");
  const [, from, to, count] = action;
  const cards = describeRun(view.columns[from].up.slice(-count));
  return interpolate(gettext("Column %(from)s to column %(to)s: %(cards)s."), { cards, from: from + 1, to: to + 1 });
}

/** An action, and all that followed from it. @param {View} before @param {import("../rules.js").Action} action @param {View} after */
export function describeChange(before, action, after) {
  const top = (/** @type {number} */ column) => nameOf(topOf(after.columns[column].up) ?? UNSEEN);
  const said = [describeAction(before, action)];
  if (action[0] === "deal") {
    const cards = after.columns.map((column, index) => (column.up.length ? top(index) : gettext("empty"))).join(", ");
    const deals = after.stock / after.columns.length;
    said.push(`${cards}.`, interpolate(ngettext("%(deals)s deal left.", "%(deals)s deals left.", deals), { deals }));
  }
  if (after.runs.length !== before.runs.length) said.push(`${describeRuns(after.runs.length)}.`);
  after.columns.forEach((column, index) => {
    const [was, number] = [before.columns[index], index + 1];
    if (action[0] === "undo") {
      if (after.stock === before.stock && sizeOf(column) !== sizeOf(was))
        said.push(`${describeColumn(column, index)}.`);
    } else if (column.down < was.down) {
      said.push(interpolate(gettext("Turned up in column %(number)s: %(card)s."), { number, card: top(index) }));
    } else if (sizeOf(was) && !sizeOf(column)) {
      said.push(interpolate(gettext("Column %(number)s is empty."), { number }));
    }
  });
  if (after.stock > before.stock) said.push(gettext("The dealt cards are back in the stock."));
  return said.join(" ");
}
