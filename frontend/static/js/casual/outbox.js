/** Finished games wait here until the server has them. Each has a record of its own, so no tab overwrites another's. */

import { get, post } from "../shared/api.js";
import { namesStarting, read, readList, remove, save } from "./storage.js";

/**
 * @typedef {object} Finished
 * @property {number} order
 * @property {number} suits
 * @property {boolean} won
 * @property {string} [owner] The player who logged out while it waited. It is sent only as them.
 * @property {number} [unknownSince] When the server first said that it has no such deal.
 * @property {number} [triedAt] When it last said so.
 * @property {{id: string, [field: string]: unknown}} body For POST /api/casual/games.
 */

const FIRST_RETRY_MS = 2000;
const LAST_RETRY_MS = 20_000;
/** These say that the game itself is at fault. Any other failure may pass. */
const REJECTIONS = ["bad_log", "malformed", "bad_request", "too_large"];
/** A site that was restored from a backup, or taken back a release, lacks deals that it will have again. */
const UNKNOWN_RETRY_MS = 3600_000;
const UNKNOWN_KEPT_MS = 30 * 24 * 3600_000;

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
  const unsent = waiting().filter((game) => game.suits === suits && !game.owner);
  return { played: played + unsent.length, won: won + unsent.filter((game) => game.won).length };
}

/** Call this as a player asks to log out or to be deleted, which may yet fail. @param {string} name @param {boolean} deleting */
export function leave(name, deleting) {
  for (const { name: key, ...game } of waiting()) save(key, { owner: name, ...game });
  if (deleting) save("deleting", name);
  else remove("deleting");
}

/** What is left of a deleted player must not come back as a new guest's. @param {string | undefined} player */
function settleDeletion(player) {
  const deleted = read("deleting");
  if (deleted && !player) {
    for (const { name, owner } of waiting()) if (owner === deleted) remove(name);
    for (const name of ["game", "clock", "sent", "rejected"]) remove(name);
  }
  remove("deleting");
}

/** @param {Finished & {name: string}} game */
async function send({ name, ...game }) {
  const { body, suits, won, owner, unknownSince = Date.now() } = game;
  try {
    const reply = await post("/api/casual/games", body);
    // Without Web Locks, another tab may have been sending it too.
    if (!read(name)) return;
    const statistics = read("statistics") ?? {};
    const before = statistics[suits] ?? { played: 0, won: 0 };
    statistics[suits] = { played: before.played + 1, won: before.won + Number(won) };
    remove(name);
    save("statistics", statistics);
    if (!owner) save("sent", { id: body.id, game: reply.game });
  } catch (error) {
    const { code } = /** @type {import("../shared/api.js").ApiError} */ (error);
    if (code !== "not_found" && !REJECTIONS.includes(code)) throw error;
    if (!read(name)) return;
    if (code === "not_found" && Date.now() - unknownSince < UNKNOWN_KEPT_MS) {
      save(name, { ...game, unknownSince, triedAt: Date.now() });
    } else {
      remove(name);
      save("rejected", [...readList("rejected"), body?.id ?? ""]);
    }
  }
}

/** A device's clock may have been put back. @param {Finished} game */
const isDue = ({ triedAt = 0 }) => Math.abs(Date.now() - triedAt) > UNKNOWN_RETRY_MS;

/** @param {boolean} refresh @returns {Promise<number>} */
async function flush(refresh) {
  let player = "";
  if (read("deleting") || waiting().some(({ owner }) => owner)) {
    player = (await get("/api/me")).player?.name;
    settleDeletion(player);
  }
  const next = () => waiting().find((game) => (!game.owner || game.owner === player) && isDue(game));
  let count = 0;
  for (let game = next(); game; game = next(), count += 1) await send(game);
  // Only now, or a game whose reply was lost would count both here and there.
  if (refresh || count || !read("statistics")) save("statistics", (await get("/api/me/statistics")).suits);
  return count;
}

let turn = Promise.resolve(0);
let failures = 0;
let timer = 0;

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
      const count = await (locked?.catch((error) => (began ? Promise.reject(error) : work())) ?? work());
      failures = 0;
      return count;
    } catch {
      const pause = Math.min(LAST_RETRY_MS, FIRST_RETRY_MS * 2 ** failures++) * (0.5 + Math.random());
      timer = setTimeout(() => sendFinished(refresh), pause);
      return 0;
    }
  };
  turn = turn.then(attempt);
  return turn;
}
