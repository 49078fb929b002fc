/** The deals that this device keeps, so that a new game needs no network. */

import { get, within } from "../shared/api.js";
import { isDeck } from "./engine.js";
import { askForWins, isNewcomer } from "./newcomer.js";
import { read, readList, save } from "./storage.js";

/**
 * @typedef {Omit<API.CasualDeal, "grade"> & Partial<API.CasualDeal> & {gentle?: boolean}} Deal One that an older page stored has no grade.
 * @typedef {number | "gentle"} Shelf A suit count, or the gentle deals.
 */

export const SUIT_COUNTS = [1, 2, 4];
/** How many unplayed deals of each suit count are kept at least. It is also the most that the server gives at once. */
const STOCKED = 20;
/** A newcomer seldom needs a second. */
const GENTLE_STOCKED = 3;
/** More than the server's pool holds. */
const MOST_REMEMBERED = 2000;
/** How long a player waits for an unplayed deal, when there is a played one to fall back on. */
const PATIENCE_MS = 2000;
/** A new site takes a few seconds to find its first gentle deal. */
const GENTLE_PATIENCE_MS = 8000;
const WINS_PATIENCE_MS = 1000;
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

/** @param {Shelf} shelf @param {string} [grade] Narrows `unplayed`. */
function stock(shelf, grade) {
  const [deals, played] = [inOrder(readList(`deals.${shelf}`).filter(isDeal)), readList("played")];
  return { deals, unplayed: deals.filter((deal) => !played.includes(deal.id) && (!grade || deal.grade === grade)) };
}

/** @param {Shelf} shelf @param {number} count @param {string} [grade] */
async function fetchDeals(shelf, count, grade) {
  const gentle = shelf === "gentle";
  const kind = gentle ? "suits=1&gentle=1" : `suits=${shelf}`;
  /** @type {API.CasualDeals} */
  const reply = await get(`/api/casual/deals?${kind}&count=${count}${grade ? `&grade=${grade}` : ""}`);
  const fetched = reply.deals.map((deal) => (gentle ? { ...deal, gentle } : deal));
  const known = new Map([...stock(shelf).deals, ...fetched].map((deal) => [deal.id, deal]));
  save(`deals.${shelf}`, inOrder([...known.values()]).slice(0, 2 * STOCKED));
}

/** Nothing if the player turns out to have won elsewhere, or none can be had. @returns {Promise<Deal | undefined>} */
async function gentleDeal() {
  const { deals, unplayed } = stock("gentle");
  const fetched = unplayed.length ? null : fetchDeals("gentle", deals.length ? GENTLE_STOCKED : 1).catch(() => {});
  await within(askForWins(), deals.length || stock(1).deals.length ? WINS_PATIENCE_MS : GENTLE_PATIENCE_MS);
  if (fetched && isNewcomer()) await within(fetched, deals.length ? PATIENCE_MS : GENTLE_PATIENCE_MS);
  return isNewcomer() ? stock("gentle").deals[0] : undefined;
}

/**
 * Of the chosen grade, or else gentle for a newcomer, unless none can be had soon. Rejects with an `ApiError` if there is no deal at all.
 * @param {number} suits
 */
export async function nextDeal(suits) {
  const grade = chosenGrade();
  const gentle = suits === 1 && !grade && isNewcomer() && (await gentleDeal());
  if (gentle) return gentle;
  // A new site has to prove each deal that it is asked for, so the first cards wait for only one.
  if (!stock(suits).deals.length) await fetchDeals(suits, 1);
  if (!stock(suits, grade).unplayed.length) {
    await within(fetchDeals(suits, grade ? 1 : STOCKED, grade), PATIENCE_MS);
  }
  return stock(suits).deals[0];
}

/** @param {Deal} deal */
export function markPlayed({ id }) {
  save("played", [...readList("played").filter((other) => other !== id), id].slice(-MOST_REMEMBERED));
}

/**
 * Each reply is a random sample. One that brings nothing new means that the pool has little more.
 * @param {Shelf} shelf @param {number} wanted @param {string} [grade]
 */
async function topUp(shelf, wanted, grade) {
  const count = () => stock(shelf, grade).unplayed.length;
  for (let had = -1, has = count(); had < has && has < wanted; [had, has] = [has, count()]) {
    await fetchDeals(shelf, wanted, grade);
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
    if (isNewcomer()) await topUp("gentle", GENTLE_STOCKED);
    for (const suits of SUIT_COUNTS) await topUp(suits, STOCKED);
    if (chosenGrade()) for (const suits of SUIT_COUNTS) await topUp(suits, STOCKED, chosenGrade());
  } catch {
    timer = setTimeout(restock, RETRY_MS);
    addEventListener("online", restock, { once: true });
  }
  restocking = false;
}
