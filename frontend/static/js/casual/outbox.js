/** Finished games wait here until the server has them. Each has a record of its own, so no tab overwrites another's. */

import { get, post } from "../shared/api.js";
import { currentOwner, identify, isOwn } from "./owners.js";
import { namesStarting, read, readList, remove, save } from "./storage.js";

/**
 * @typedef {import("../shared/api.js").ApiError} ApiError
 * @typedef {object} Finished
 * @property {number} order
 * @property {number} suits
 * @property {boolean} won
 * @property {string} [owner] As in owners.js. The game is sent only as that player.
 * @property {number} [triedAt] When the server last said that it has no such deal.
 * @property {{id: string, [field: string]: unknown}} body For POST /api/casual/games.
 */

const FIRST_RETRY_MS = 2000;
const LAST_RETRY_MS = 20_000;
/** The pause grows further while the server answers, and refuses only some game. */
const LAST_REFUSED_RETRY_MS = 10 * 60_000;
/** A site that was restored from a backup, or taken back a release, lacks deals that it may have again. */
const UNKNOWN_RETRY_MS = 3600_000;
/** After so many in one round, the fault is unlikely to lie with the games. */
const MOST_FAILURES = 3;

/** How often this page has failed to send each record. @type {Map<string, number>} */
const failuresOf = new Map();

/** The oldest first. @returns {(Finished & {name: string})[]} */
export function waiting() {
  const games = namesStarting("finished.").map((name) => ({ ...read(name), name }));
  return games.sort((a, b) => (a.order ?? 0) - (b.order ?? 0));
}

/** @param {Omit<Finished, "order">} game @returns {boolean} Whether it will outlast the page. */
export function addFinished(game) {
  const order = Math.max(0, ...waiting().map((other) => other.order ?? 0)) + 1;
  return save(`finished.${game.body.id}`, { ...game, order });
}

/** The server's last word, and the games that it has yet to get. @param {number} suits */
export function tally(suits) {
  const { played = 0, won = 0 } = read("statistics")?.[suits] ?? {};
  const unsent = waiting().filter((game) => game.suits === suits && isOwn(game));
  return { played: played + unsent.length, won: won + unsent.filter((game) => game.won).length };
}

/** Only the server's receipt or `bad_log` takes a game out of the outbox. @param {Finished & {name: string}} game */
async function send({ name, ...game }) {
  const { body, suits, won, owner } = game;
  try {
    // With `owner`, the server refuses it if another tab has just changed the player.
    /** @type {API.StoredGame} */
    const reply = await post("/api/casual/games", { ...body, owner });
    // Without Web Locks, another tab may have been sending it too.
    if (!read(name)) return;
    const statistics = read("statistics") ?? {};
    const before = statistics[suits] ?? { played: 0, won: 0 };
    statistics[suits] = { ...before, played: before.played + 1, won: before.won + Number(won) };
    remove(name);
    save("statistics", statistics);
    // The result on the table needs its receipt, for Share and the replay, though an older game may be sent after it.
    const kept = read("sent");
    if (!kept || kept.id !== read("game")?.id) save("sent", { id: body.id, game: reply.game });
  } catch (error) {
    const { code } = /** @type {ApiError} */ (error);
    if (code !== "not_found" && code !== "bad_log") throw error;
    if (!read(name)) return;
    if (code === "not_found") save(name, { ...read(name), triedAt: Date.now() });
    else {
      // Removed first, so that a full store has room for it.
      remove(name);
      save(`refused.${body.id}`, game);
      save("rejected", [...readList("rejected"), body.id]);
    }
  }
}

/** A device's clock may have been put back. @param {Finished} game */
const isDue = ({ triedAt = 0 }) => Math.abs(Date.now() - triedAt) > UNKNOWN_RETRY_MS;

/** Games that have failed go last, so that none holds up the others. @param {Set<string>} tried */
function nextToSend(tried) {
  const due = waiting().filter((game) => game.body && isOwn(game) && isDue(game) && !tried.has(game.name));
  return due.sort((a, b) => (failuresOf.get(a.name) ?? 0) - (failuresOf.get(b.name) ?? 0))[0];
}

/** Whether the server read the request and said no. Otherwise it may have stored the game. @param {ApiError} error */
const isRefusal = ({ status }) => status >= 400 && status < 500;

/** Try each game once. @param {boolean} refresh @returns {Promise<{count: number, refused: boolean}>} */
async function flush(refresh) {
  if (refresh || !read("statistics") || read("deleting") || waiting().length) await identify();
  /** @type {ApiError[]} */
  const errors = [];
  const tried = new Set();
  for (let game = nextToSend(tried); game && errors.length < MOST_FAILURES; game = nextToSend(tried)) {
    tried.add(game.name);
    try {
      await send(game);
    } catch (caught) {
      const error = /** @type {ApiError} */ (caught);
      failuresOf.set(game.name, (failuresOf.get(game.name) ?? 0) + 1);
      errors.push(error);
      // A visitor's game may have made a guest whose cookie was lost, and the next game would make another.
      if (!currentOwner() && error.status !== 500 && !isRefusal(error)) throw error;
    }
    if (!currentOwner()) await identify();
  }
  // A game whose reply was lost would count both here and in the server's statistics.
  const unanswered = errors.find((error) => !isRefusal(error));
  if (unanswered) throw unanswered;
  const count = tried.size - errors.length;
  if (refresh || count || !read("statistics")) {
    /** @type {API.Statistics} */
    const { suits } = await get("/api/me/statistics");
    save("statistics", suits);
  }
  return { count, refused: errors.length > 0 };
}

let turn = Promise.resolve(0);
let failures = 0;
let timer = 0;

/** @param {boolean} refresh @param {number} longestMs */
function retry(refresh, longestMs) {
  const pause = Math.min(longestMs, FIRST_RETRY_MS * 2 ** failures++) * (0.5 + Math.random());
  timer = setTimeout(() => sendFinished(refresh), pause);
}

/**
 * Send the finished games in order, one tab at a time, and go on trying while the server is away.
 * @param {boolean} [refresh] Whether to ask for the statistics even if nothing is sent.
 * @returns {Promise<number>} How many the server answered for, or 0 if it failed. It never rejects.
 */
export function sendFinished(refresh = false) {
  const attempt = async () => {
    clearTimeout(timer);
    let began = false;
    const work = () => {
      began = true;
      return flush(refresh);
    };
    try {
      // A browser that blocks storage refuses locks too, and has no other tab's games to send.
      const locked = navigator.locks?.request("spiderhub.casual", work);
      const { count, refused } = await (locked?.catch((error) => (began ? Promise.reject(error) : work())) ?? work());
      if (refused) retry(false, LAST_REFUSED_RETRY_MS);
      else failures = 0;
      return count;
    } catch {
      retry(refresh, LAST_RETRY_MS);
      return 0;
    }
  };
  turn = turn.then(attempt);
  return turn;
}
