// Keeps a deal's board current. Each watcher places a new result for itself, so that one result does not bring
// every watcher back to the server. The page is fetched again only when the news does not add up.
import { follow } from "../shared/feed.js";
import { refresh } from "../shared/refresh.js";
import { place } from "./rows.js";

/** @typedef {import("./rows.js").Entry} Entry */

// A bigger board has more watchers, who spread their requests over a longer time.
const SPREAD_MS_A_RESULT = 30;
const SPREAD_MS = { least: 500, most: 60_000 };
const RETRY_MS = 10_000;

const part = (/** @type {string} */ selector) => /** @type {HTMLElement} */ (document.querySelector(selector));
const parts = (/** @type {string} */ selector) => [
  .../** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(selector)),
];
const stateOfPage = () => JSON.parse(part("#live").textContent ?? "");

let state = stateOfPage();
let connected = false;
let refreshing = false;
/** @type {{total: number, landed: Entry[]} | null} */
let heardMeanwhile = null;

/** @param {Entry} entry */
function passes({ name, guest, undos, hints }) {
  const { friends, registered, no_undo, no_hints } = state.filters;
  const stranger = friends && !state.friends.includes(name);
  return !(stranger || (registered && guest) || (no_undo && undos) || (no_hints && hints));
}

/** @param {Entry} entry */
function addToChart({ runs, moves }) {
  const bars = parts(".chart tr");
  const bar = bars.find(({ dataset }) => runs >= Number(dataset.runs) && moves <= Number(dataset.moves || moves));
  const count = /** @type {HTMLElement} */ (bar?.querySelector("span"));
  count.textContent = String(Number(count.textContent) + 1);
  const counts = bars.map((each) => Number(each.querySelector("span")?.textContent));
  bars.forEach((each, index) => {
    Object.assign(each.querySelector("progress") ?? {}, { max: Math.max(...counts), value: counts[index] });
  });
}

/** @param {Entry} entry */
function add(entry) {
  const first = Number(part("#board").dataset.first);
  place(/** @type {HTMLTableSectionElement} */ (part(".standings tbody")), entry, state, first === 1);
  addToChart(entry);
  const total = ++state.total;
  part("[data-total]").textContent = String(total);
  part(".pager [rel=next]").hidden = first + state.page > total;
  part("[data-if-none]").hidden = true;
  for (const hiddenWhileEmpty of parts("[data-if-any]")) hiddenWhileEmpty.hidden = false;

  const rank = Number(part(".standings .you")?.dataset.rank);
  if (!rank) return;
  part("[data-your-rank]").textContent = String(rank);
  part("[data-ahead]").hidden = false;
  part("[data-ahead] i").textContent = String(Math.floor((100 * (total - rank)) / (total - 1)));
}

/** @param {number} ms */
function refreshIn(ms) {
  refreshing = true;
  setTimeout(async () => {
    heardMeanwhile = null;
    if (!(await refresh("board"))) return refreshIn(RETRY_MS);
    state = stateOfPage();
    refreshing = false;
    showConnection(connected);
    if (heardMeanwhile) hear(heardMeanwhile);
  }, ms);
}

/** @param {{total: number, landed: Entry[]}} news */
function hear(news) {
  heardMeanwhile = news;
  if (refreshing) return;
  const fresh = news.landed.filter((entry) => !state.seen.includes(entry.game)).reverse();
  // The viewer's own result changes more than a row: it may unseal the deal.
  if (fresh.some((entry) => entry.name === state.you)) return refreshIn(0);
  if (news.total !== state.everyone + fresh.length) {
    const spread = Math.min(SPREAD_MS.most, SPREAD_MS.least + news.total * SPREAD_MS_A_RESULT);
    return refreshIn(spread * (0.5 + Math.random() / 2));
  }
  state.everyone = news.total;
  state.seen = news.landed.map((entry) => entry.game);
  for (const entry of fresh.filter(passes)) add(entry);
}

/** @param {boolean} live */
function showConnection(live) {
  connected = live;
  part("[data-live]").hidden = !live;
}

export function watch() {
  // The board is live once it has been heard, which is later than the socket's opening.
  const receive = (/** @type {any} */ message) => {
    if (message.type !== "board") return;
    showConnection(true);
    hear(message);
  };
  follow(state.socket, receive, (open) => open || showConnection(false));
}
