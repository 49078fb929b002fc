// Puts one new result among the rows that a deal's board shows.
import { clock } from "../shared/clock.js";

/**
 * @typedef {object} Entry
 * @property {string} name
 * @property {string} game
 * @property {string} status
 * @property {boolean} guest
 * @property {number} runs
 * @property {number} turned
 * @property {number} score
 * @property {number} moves
 * @property {number} undos
 * @property {number} hints
 * @property {number} elapsed_ms
 */

/** @param {HTMLElement} row */
const rankOf = (row) => Number(row.dataset.rank);

/** @param {HTMLElement} row @param {number} rank */
function setRank(row, rank) {
  row.dataset.rank = String(rank);
  row.querySelector("[data-field=rank]")?.replaceChildren(String(rank));
}

/**
 * The server's order of standing. A tie goes to the earlier finish, which is the row's.
 * @param {Entry} entry @param {HTMLElement} row
 */
function beats(entry, row) {
  const [runs, turned, moves, ms] = (row.dataset.standing ?? "").split(" ").map(Number);
  return (entry.runs - runs || entry.turned - turned || moves - entry.moves || ms - entry.elapsed_ms) > 0;
}

/** @param {Entry} entry */
function draw(entry) {
  const blank = /** @type {HTMLTemplateElement} */ (document.getElementById("blank-row"));
  const row = /** @type {HTMLElement} */ (blank.content.firstElementChild?.cloneNode(true));
  const won = entry.status === "won";
  /** @type {Record<string, unknown>} */
  const values = { ...entry, won, short: !won, time: clock(entry.elapsed_ms) };
  for (const part of row.querySelectorAll("[data-if]")) {
    if (!values[part.getAttribute("data-if") ?? ""]) part.remove();
  }
  for (const part of row.querySelectorAll("[data-field]")) {
    part.textContent = String(values[part.getAttribute("data-field") ?? ""]);
  }
  for (const link of row.querySelectorAll("a")) {
    link.setAttribute("href", link.getAttribute("href")?.replace("GAME", entry.game) ?? "");
  }
  row.dataset.standing = [entry.runs, entry.turned, entry.moves, entry.elapsed_ms].join(" ");
  row.classList.add("landed");
  return row;
}

/**
 * Rows that the result beats go down one rank. It is shown itself only where its own rank is certain, which is
 * between two rows that were adjacent, or at either end of the whole board.
 * @param {HTMLTableSectionElement} body
 * @param {Entry} entry
 * @param {{total: number, page: number, neighbours: number}} board `total` does not count the new result.
 * @param {boolean} atTop Whether this is the board's first page.
 */
export function place(body, entry, board, atTop) {
  const rows = [...body.rows];
  const beaten = rows.filter((row) => beats(entry, row));
  const above = rows[rows.length - beaten.length - 1];
  const rank = above ? rankOf(above) + 1 : 1;
  const certain = rank === (beaten[0] ? rankOf(beaten[0]) : board.total + 1);
  for (const row of beaten) setRank(row, rankOf(row) + 1);
  if (certain) {
    const row = draw(entry);
    setRank(row, rank);
    body.insertBefore(row, beaten[0] ?? null);
  }
  trim(body, board, atTop);
}

/**
 * Keep the first page to its length, and the viewer's neighbours to theirs.
 * @param {HTMLTableSectionElement} body
 * @param {{page: number, neighbours: number}} board
 * @param {boolean} atTop
 */
function trim(body, { page, neighbours }, atTop) {
  const rows = [...body.rows];
  const you = rows.find((row) => row.classList.contains("you"));
  const isNear = (/** @type {HTMLElement} */ row) => you && Math.abs(rankOf(row) - rankOf(you)) <= neighbours;
  const others = rows.filter((row) => !isNear(row));
  for (const row of atTop ? others.filter((other) => rankOf(other) > page) : others.slice(page)) row.remove();
  [...body.rows].forEach((row, index, kept) => {
    row.classList.toggle("apart", index > 0 && rankOf(row) > rankOf(kept[index - 1]) + 1);
  });
}
