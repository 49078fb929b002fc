/** The deals that this device keeps, so that a new game needs no network. */

import { get } from "../shared/api.js";
import { isDeck } from "./engine.js";
import { readList, save } from "./storage.js";

/** @typedef {{id: string, suits: number, deck: string[]}} Deal */

export const SUIT_COUNTS = [1, 2, 4];
/** How many unplayed deals of each suit count are kept at least. It is also the most that the server gives at once. */
const STOCKED = 20;
/** More than the server's pool holds. */
const MOST_REMEMBERED = 2000;
/** How long a player waits for an unplayed deal, when there is a played one to fall back on. */
const PATIENCE_MS = 2000;
const RETRY_MS = 30_000;

/** @param {any} deal @returns {deal is Deal} */
export const isDeal = (deal) => typeof deal?.id === "string" && SUIT_COUNTS.includes(deal.suits) && isDeck(deal.deck);

/** Those that are unplayed come first, then the one that was played longest ago. @param {number} suits */
function stock(suits) {
  const played = readList("played");
  const deals = readList(`deals.${suits}`).filter(isDeal);
  deals.sort((a, b) => played.indexOf(a.id) - played.indexOf(b.id));
  return { deals, unplayed: deals.filter(({ id }) => !played.includes(id)) };
}

/** @param {number} suits @param {number} count */
async function fetchDeals(suits, count) {
  /** @type {{deals: Deal[]}} */
  const reply = await get(`/api/casual/deals?suits=${suits}&count=${count}`);
  const known = new Map([...stock(suits).deals, ...reply.deals].map((deal) => [deal.id, deal]));
  const played = readList("played");
  const deals = [...known.values()].sort((a, b) => played.indexOf(a.id) - played.indexOf(b.id));
  save(`deals.${suits}`, deals.slice(0, 2 * STOCKED));
}

/** Rejects with an `ApiError` if the device has none and the server gives none. @param {number} suits */
export async function nextDeal(suits) {
  const { deals, unplayed } = stock(suits);
  // A new site has to prove each deal that it is asked for, so the first cards wait for only one.
  if (!deals.length) await fetchDeals(suits, 1);
  else if (!unplayed.length) {
    const fetched = fetchDeals(suits, STOCKED).catch(() => {});
    await Promise.race([fetched, new Promise((resolve) => setTimeout(resolve, PATIENCE_MS))]);
  }
  return stock(suits).deals[0];
}

/** @param {Deal} deal */
export function markPlayed({ id }) {
  save("played", [...readList("played").filter((other) => other !== id), id].slice(-MOST_REMEMBERED));
}

/** Each reply is a random sample. One that brings nothing new means that the pool has little more. @param {number} suits */
async function topUp(suits) {
  for (let had = -1, has = stock(suits).unplayed.length; had < has && has < STOCKED; ) {
    await fetchDeals(suits, STOCKED);
    [had, has] = [has, stock(suits).unplayed.length];
  }
}

let restocking = false;
let timer = 0;

/** Top up every suit count, and go on trying while the server is away. */
export async function restock() {
  if (restocking) return;
  restocking = true;
  clearTimeout(timer);
  try {
    for (const suits of SUIT_COUNTS) await topUp(suits);
  } catch {
    timer = setTimeout(restock, RETRY_MS);
    addEventListener("online", restock, { once: true });
  }
  restocking = false;
}
