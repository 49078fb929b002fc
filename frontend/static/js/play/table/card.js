/** One card's element, drawn from the shapes in play/art.html. */

import { make, one } from "../../shared/dom.js";
import { RANKS, rankOf, UNSEEN } from "../rules.js";

/**
 * @typedef {object} Look
 * @property {boolean} classic The plain deck, with two-headed courts.
 * @property {boolean} pips Whether there is room to count a card's pips. If not, it shows one large suit.
 * @property {boolean} courts Whether a court card shows its figure, and not one large suit.
 */

/** Ranks are strokes, so that no font decides how a card reads. @type {Record<string, string>} */
const STROKES = {
  A: "M0 20 7.5 0 15 20M2.8 14.2h9.4",
  2: "M1 5C1.6-1.7 13-1.7 13 5.5 13 10.5 5 14 1 20h12.5",
  3: "M1.5 0h11L6 7.8c9.6-.6 9.6 12.2.6 12.2-2.8 0-4.8-1.2-5.8-3",
  4: "M10.8 20V0L0 14.4h14.5",
  5: "M12.3 0H3L2 9c5-3.2 11.2-1 11.2 4.6C13.2 21 4 21.8 1 17.2",
  6: "M9.5 0C5 3.5.8 8.5.8 13.8a6.2 6.2 0 1 0 12.4 0A6.2 6.2 0 0 0 2.5 9.5",
  7: "M.5 0h13L5 20",
  8: "M7 9A5.2 4.5 0 1 1 7.01 9 6.3 5.5 0 1 1 7 9z",
  9: "M4.5 20C9 16.5 13.2 11.5 13.2 6.2a6.2 6.2 0 1 0-12.4 0A6.2 6.2 0 0 0 11.5 10.5",
  T: "m0 2.5 3-2.5v20M10 6a5.5 6 0 0 1 11 0v8a5.5 6 0 0 1-11 0z",
  J: "M6 0h5.5v14c0 8-10.5 8-10.8 1",
  Q: "M0 9a7.5 9 0 0 1 15 0v2A7.5 9 0 0 1 0 11zm9 4.5 7.5 6.5",
  K: "M1 0v20M13 0 1.5 12.5M6 8.5 14 20",
};

/** For the ranks 2 to 10: the heights, from 0 to 1, of the pairs of pips and of the pips between them. */
const PIPS = [
  [[], [0.12, 0.88]],
  [[], [0, 0.5, 1]],
  [[0.1, 0.9], []],
  [[0, 1], [0.5]],
  [[0, 0.5, 1], []],
  [[0, 0.5, 1], [0.25]],
  [
    [0, 0.5, 1],
    [0.25, 0.75],
  ],
  [[0, 1 / 3, 2 / 3, 1], [0.5]],
  [
    [0, 1 / 3, 2 / 3, 1],
    [1 / 6, 5 / 6],
  ],
];

/** A copy of the outline, since a `use` of it would cost a shadow tree to style. @param {string} suit */
const outline = (suit) => one(`#suit-${suit}`).getAttribute("d");

/** @param {string} suit @param {number} x @param {number} y @param {number} size Below zero for upside down. */
const pip = (suit, x, y, size) =>
  `<path d="${outline(suit)}" transform="translate(${x - size / 2} ${y - size / 2}) scale(${size / 20})"/>`;

/** @param {string} card */
function classicCourt([rank, suit]) {
  const half = `<use href="#classic-${rank}"/>${pip(suit, 83, 24, 14)}`;
  const frame = '<path d="M7 2h86v96H7z" fill="none" stroke="#2350a8"/>';
  return `${frame}${half}<g transform="rotate(180 50 50)">${half}</g>`;
}

/** @param {string} card @param {Look} look */
function picture(card, { classic, pips, courts }) {
  const [rank, suit] = [rankOf(card), card[1]];
  if (rank > 10 && courts) return classic ? classicCourt(card) : `<use href="#court-${card[0]}"/>`;
  if (rank > 10 || !pips) return pip(suit, 50, 52, 70);
  if (rank === 1) return classic ? pip(suit, 50, 48, 54) : `<use href="#rosette"/>${pip(suit, 50, 50, 40)}`;
  const [pairs, singles] = PIPS[rank - 2];
  const size = rank > 8 ? 20 : rank > 5 ? 23 : 27;
  /** @param {number} x @param {number} height */
  const at = (x, height) => pip(suit, x, 5 + size / 2 + height * (90 - size), classic && height > 0.5 ? -size : size);
  return [...pairs.map((y) => at(25, y) + at(75, y)), ...singles.map((y) => at(50, y))].join("");
}

/** A card, face down. The outer element travels and the inner one turns, so the compositor can animate both at once. */
export const makeCard = () => make("div", "card", make("div", "card-body"));

/**
 * Show a face, or the back for UNSEEN.
 * @param {HTMLElement} element @param {string} card @param {Look} look
 */
export function paintCard(element, card, look) {
  const body = one(".card-body", element);
  // The card's name goes into markup, so anything but a real card is drawn as a back.
  if (card === UNSEEN || !RANKS.includes(card[0]) || !"SHDC".includes(card[1])) {
    delete element.dataset.card;
    body.replaceChildren();
    return;
  }
  element.dataset.card = card;
  body.innerHTML = `<div class="card-face" data-suit="${card[1]}"><div class="card-index">
    <svg viewBox="-2 -2 26 24" preserveAspectRatio="none"><path d="${STROKES[card[0]]}"/></svg>
    <svg viewBox="0 0 20 20" preserveAspectRatio="none"><path d="${outline(card[1])}"/></svg></div>
    <svg class="card-picture" viewBox="0 0 100 100">${picture(card, look)}</svg></div>`;
}
