/**
 * A whole percentage, rounded as the server's `Statistics.win_rate` is: a half goes up, and only none is 0 and only all is 100.
 * @param {number} part @param {number} whole
 */
export const percentage = (part, whole) =>
  Math.min(Math.max(Math.round((100 * part) / whole), part ? 1 : 0), part < whole ? 99 : 100);
