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
 * @property {number} strip How much of a covered card shows, where there is room for it.
 */

/** A card's height for its width. Narrow cards are taller, so that the square picture starts below the rank and suit. */
const SHAPE = 1.4;
const WIDEST = 190;
/** The table is at least this many cards' widths high, or most columns would be squeezed. */
const WIDTHS_HIGH = 4.6;
/** Strips shrink in steps of this many pixels, so that most moves shift no other card. */
const STEP = 3;

/** Below this a rank cannot be read, so the table scrolls rather than squeeze any further. */
const THINNEST_STRIP = 10;
const THINNEST_BACK = 2;

/** @param {number} width @param {number} room @param {boolean} [largePrint] @returns {Measures} */
export function measure(width, room, largePrint = false) {
  const gap = Math.max(2, Math.min(14, (width - 300) / 70));
  const fitting = (width - gap * (COLUMNS + 1)) / COLUMNS;
  const card = Math.floor(Math.min(fitting, Math.max(room / WIDTHS_HIGH, 48), WIDEST));
  const pitch = Math.min((width - gap) / COLUMNS, card * 1.24);
  const [narrow, wide] = largePrint ? [Math.min(card * 0.92, 32), 0.42] : [Math.min(card * 0.64, 22), 0.26];
  const index = Math.round(Math.max(narrow, card * wide));
  // A tall screen has room for strips that a finger can tell apart.
  const strip = Math.round(Math.max(index * 1.08, Math.min(card, room / 14, 40)));
  return {
    width: card,
    height: Math.round(Math.max(card * SHAPE, card * 1.03 + strip)),
    pitch,
    left: (width - pitch * (COLUMNS - 1) - card) / 2,
    room,
    index,
    strip,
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
export function fan({ width, height, room, index, strip }, { down, up }, end = room) {
  const covered = Math.max(up.length - 1, 0);
  const lifted = Math.max(runLength(up) - 1, 0);
  const backs = { count: down, size: Math.round(Math.max(width * 0.1, Math.min(width * 0.3, room / 48))) };
  const buried = { count: covered - lifted, size: strip };
  const run = { count: lifted, size: strip };
  const last = { count: 1, size: height };
  const parts = [backs, buried, run, last];

  /** @param {typeof parts} squeezed @param {number} least @param {number} [step] */
  const squeeze = (squeezed, least, step = 0) => {
    const excess = parts.reduce((sum, part) => sum + part.count * part.size, 0) - end;
    const spare = squeezed.reduce((sum, part) => sum + part.count * Math.max(part.size - least, 0), 0);
    if (excess <= 0 || !spare) return;
    for (const part of squeezed) {
      const most = Math.max(part.size - least, 0);
      const share = (most * excess) / spare;
      part.size -= Math.min(most, step ? Math.ceil(share / step) * step : share);
    }
  };
  squeeze([backs], Math.max(width * 0.05, 4), STEP);
  squeeze([buried, run], index, STEP);
  squeeze([buried, run], Math.max(index * 0.8, 20), STEP);
  squeeze([last], index * 1.5);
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
