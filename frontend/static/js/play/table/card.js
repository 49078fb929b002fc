/** One card's element, drawn from the shapes in play/art.html. */

import { make, one } from "../../shared/dom.js";
import { RANKS, rankOf, UNSEEN } from "../rules.js";

/** Cards narrower than this show one large suit in place of pips. */
export const PIPS_FROM = 62;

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

/** @param {string} suit @param {number} x @param {number} y @param {number} size */
const pip = (suit, x, y, size) =>
  `<use href="#suit-${suit}" transform="translate(${x - size / 2} ${y - size / 2}) scale(${size / 20})"/>`;

/** @param {string} card @param {boolean} detailed */
function picture(card, detailed) {
  const [rank, suit] = [rankOf(card), card[1]];
  if (rank > 10) return `<use href="#court-${card[0]}"/>`;
  if (!detailed) return pip(suit, 50, 52, 68);
  if (rank === 1) return `<use href="#rosette"/>${pip(suit, 50, 50, 40)}`;
  const [pairs, singles] = PIPS[rank - 2];
  const size = rank > 8 ? 20 : rank > 5 ? 23 : 27;
  /** @param {number} x @param {number} height */
  const at = (x, height) => pip(suit, x, 5 + size / 2 + height * (90 - size), size);
  return [...pairs.map((y) => at(25, y) + at(75, y)), ...singles.map((y) => at(50, y))].join("");
}

/** A card, face down. The outer element travels and the inner one turns, so the compositor can animate both at once. */
export const makeCard = () => make("div", "card", make("div", "card-body"));

/**
 * Show a face, or the back for UNSEEN.
 * @param {HTMLElement} element @param {string} card @param {boolean} detailed
 */
export function paintCard(element, card, detailed) {
  const body = one(".card-body", element);
  // The card's name goes into markup, so anything but a real card is drawn as a back.
  if (card === UNSEEN || !RANKS.includes(card[0]) || !"SHDC".includes(card[1])) {
    delete element.dataset.card;
    body.replaceChildren();
    return;
  }
  element.dataset.card = card;
  body.innerHTML = `<div class="card-face" data-suit="${card[1]}"><div class="card-index">
    <svg viewBox="-2 -2 26 24" preserveAspectRatio="none"><use href="#rank-${card[0]}"/></svg>
    <svg viewBox="0 0 20 20" preserveAspectRatio="none"><use href="#suit-${card[1]}"/></svg></div>
    <svg class="card-picture" viewBox="0 0 100 100">${picture(card, detailed)}</svg></div>`;
}
