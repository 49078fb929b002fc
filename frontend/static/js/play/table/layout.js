/** How big the cards are and where each lies, in pixels. */

import { COLUMNS, runLength } from "../rules.js";

/**
 * @typedef {object} Measures
 * @property {number} width A card's width.
 * @property {number} height A card's height.
 * @property {number} pitch From one column's left edge to the next one's.
 * @property {number} left The first column's left edge.
 * @property {number} room The height that a column may fill.
 * @property {number} index The height of the strip that shows a card's rank and suit, where there is room for it.
 */

/** A card's height for its width. Narrow cards are taller, so that the square picture starts below the rank and suit. */
const SHAPE = 1.4;
const WIDEST = 132;

/** Below this a rank cannot be read, so the table scrolls rather than squeeze any further. */
const THINNEST_STRIP = 10;
const THINNEST_BACK = 2;

/** @param {number} width @param {number} room @returns {Measures} */
export function measure(width, room) {
  const gap = Math.max(2, Math.min(14, (width - 300) / 70));
  const card = Math.floor(Math.min((width - gap * (COLUMNS + 1)) / COLUMNS, Math.max(room / 6.2, 48), WIDEST));
  const pitch = Math.min((width - gap) / COLUMNS, card * 1.24);
  const index = Math.round(Math.max(Math.min(card * 0.54, 20), card * 0.29));
  return {
    width: card,
    height: Math.round(Math.max(card * SHAPE, card * 1.03 + index * 1.14)),
    pitch,
    left: (width - pitch * (COLUMNS - 1) - card) / 2,
    room,
    index,
  };
}

/** @param {Measures} measures @param {number} column */
export const leftOf = (measures, column) => Math.round(measures.left + column * measures.pitch);

/** The column nearest to a distance from the table's left edge. @param {Measures} measures @param {number} x */
export function columnAt(measures, x) {
  const column = Math.round((x - measures.left - measures.width / 2) / measures.pitch);
  return Math.max(0, Math.min(COLUMNS - 1, column));
}

/**
 * The top edge of each card in a column, and then the column's lower end. A long column gives up space in the order
 * that costs the player least: the backs, the spare room in each strip, the last card's picture, the strips themselves.
 * @param {Measures} measures @param {import("../rules.js").Column} column @param {number} [end] Where it should end by.
 */
export function fan({ width, height, room, index }, { down, up }, end = room) {
  const covered = Math.max(up.length - 1, 0);
  const lifted = Math.max(runLength(up) - 1, 0);
  // A tall screen has room for strips that a finger can tell apart.
  const strip = Math.max(index * 1.1, Math.min(width * 0.76, room / 17, 28));
  const backs = { count: down, size: Math.max(width * 0.11, Math.min(width * 0.26, room / 52)) };
  const buried = { count: covered - lifted, size: strip };
  const run = { count: lifted, size: strip };
  const last = { count: 1, size: height };
  const parts = [backs, buried, run, last];

  /** @param {typeof parts} squeezed @param {number} least */
  const squeeze = (squeezed, least) => {
    const excess = parts.reduce((sum, part) => sum + part.count * part.size, 0) - end;
    const spare = squeezed.reduce((sum, part) => sum + part.count * Math.max(part.size - least, 0), 0);
    if (excess <= 0 || !spare) return;
    for (const part of squeezed) part.size -= Math.max(part.size - least, 0) * Math.min(excess / spare, 1);
  };
  squeeze([backs], width * 0.06);
  squeeze([buried, run], index);
  squeeze([last], index * 1.7);
  squeeze([backs], THINNEST_BACK);
  squeeze([buried, run], THINNEST_STRIP + 2);
  squeeze([buried], THINNEST_STRIP);
  squeeze([run, last], THINNEST_STRIP);

  const edges = [0];
  for (const { count, size } of parts) {
    for (let card = 0; card < count; card += 1) edges.push(edges[edges.length - 1] + size);
  }
  return edges.map(Math.round);
}
