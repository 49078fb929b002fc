/** The deals that this device keeps, so that a new game needs no network. */

import { get } from "../shared/api.js";
import { isDeck } from "./engine.js";
import { read, readList, save } from "./storage.js";

/** @typedef {Omit<API.CasualDeal, "grade"> & Partial<API.CasualDeal>} Deal One that an older page stored has no grade. */

export const SUIT_COUNTS = [1, 2, 4];
/** How many unplayed deals of each suit count are kept at least. It is also the most that the server gives at once. */
const STOCKED = 20;
/** More than the server's pool holds. */
const MOST_REMEMBERED = 2000;
/** How long a player waits for an unplayed deal, when there is a played one to fall back on. */
const PATIENCE_MS = 2000;
const RETRY_MS = 30_000;

/** The grade that the player has asked for, or "" for any. */
export const chosenGrade = () => ["easy", "medium", "hard"].find((grade) => grade === read("grade")) ?? "";

/** @param {any} deal @returns {deal is Deal} */
export const isDeal = (deal) => typeof deal?.id === "string" && SUIT_COUNTS.includes(deal.suits) && isDeck(deal.deck);

/** The unplayed come first, and of those the chosen grade; then the one played longest ago. @param {Deal[]} deals */
function inOrder(deals) {
  const [played, wanted] = [readList("played"), chosenGrade()];
  const misses = (/** @type {Deal} */ { grade }) => Number(Boolean(wanted) && grade !== wanted);
  return deals.sort((a, b) => played.indexOf(a.id) - played.indexOf(b.id) || misses(a) - misses(b));
}

/** @param {number} suits @param {string} [grade] Narrows `unplayed`. */
function stock(suits, grade) {
  const [deals, played] = [inOrder(readList(`deals.${suits}`).filter(isDeal)), readList("played")];
  return { deals, unplayed: deals.filter((deal) => !played.includes(deal.id) && (!grade || deal.grade === grade)) };
}

/** @param {number} suits @param {number} count @param {string} [grade] */
async function fetchDeals(suits, count, grade) {
  /** @type {API.CasualDeals} */
  const reply = await get(`/api/casual/deals?suits=${suits}&count=${count}${grade ? `&grade=${grade}` : ""}`);
  const known = new Map([...stock(suits).deals, ...reply.deals].map((deal) => [deal.id, deal]));
  save(`deals.${suits}`, inOrder([...known.values()]).slice(0, 2 * STOCKED));
}

/**
 * Of the chosen grade, unless none can be had soon. Rejects with an `ApiError` if there is no deal at all.
 * @param {number} suits
 */
export async function nextDeal(suits) {
  const grade = chosenGrade();
  // A new site has to prove each deal that it is asked for, so the first cards wait for only one.
  if (!stock(suits).deals.length) await fetchDeals(suits, 1);
  if (!stock(suits, grade).unplayed.length) {
    const fetched = fetchDeals(suits, grade ? 1 : STOCKED, grade).catch(() => {});
    await Promise.race([fetched, new Promise((resolve) => setTimeout(resolve, PATIENCE_MS))]);
  }
  return stock(suits).deals[0];
}

/** @param {Deal} deal */
export function markPlayed({ id }) {
  save("played", [...readList("played").filter((other) => other !== id), id].slice(-MOST_REMEMBERED));
}

/**
 * Each reply is a random sample. One that brings nothing new means that the pool has little more.
 * @param {number} suits @param {string} [grade]
 */
async function topUp(suits, grade) {
  const count = () => stock(suits, grade).unplayed.length;
  for (let had = -1, has = count(); had < has && has < STOCKED; [had, has] = [has, count()]) {
    await fetchDeals(suits, STOCKED, grade);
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
    if (chosenGrade()) for (const suits of SUIT_COUNTS) await topUp(suits, chosenGrade());
  } catch {
    timer = setTimeout(restock, RETRY_MS);
    addEventListener("online", restock, { once: true });
  }
  restocking = false;
}
