// Shows a board's update on a page. spiderhub/leaderboards/live.py makes it.
import { all, one, write } from "./dom.js";
import { patchRegion } from "./regions.js";

export const keys = () => all("#rows > tr").map((row) => row.dataset.key ?? "");

/** @param {string} html */
function parse(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  return /** @type {HTMLElement} */ (template.content.firstElementChild);
}

/**
 * @param {import("./page-socket.js").BoardUpdate} update
 * @returns {boolean} False if it was made for rows that the page no longer has.
 */
export function show(update) {
  for (const rank of all(`[data-rank-on="${update.name}"]`)) write(rank, update.rank_text ?? "");
  const { rows, new_rows: added = [], parts = [] } = update;
  if (!rows) return true;

  const body = one("#rows");
  const fresh = /** @type {HTMLElement} */ (body.cloneNode(true));
  const known = new Map([...all("tr", fresh), ...added.map(parse)].map((row) => [row.dataset.key, row]));
  fresh.textContent = "";
  for (const [at, [key, rank]] of rows.entries()) {
    const row = known.get(key);
    if (!row) return false;
    row.dataset.rank = String(rank);
    write(one(".rank", row), rank);
    row.classList.toggle("apart", at > 0 && rows[at - 1]?.[1] !== rank - 1);
    fresh.append(row);
  }
  patchRegion(body, fresh);
  for (const part of parts.map(parse)) for (const old of all(`#${part.id}`)) patchRegion(old, part);
  write(one("#total"), update.total);
  for (const each of all("[data-least-rows]")) each.hidden = rows.length < Number(each.dataset.leastRows);
  for (const each of all("[data-least-total]")) each.hidden = update.total < Number(each.dataset.leastTotal);
  one("#no-rows").hidden = rows.length > 0;
  return true;
}
