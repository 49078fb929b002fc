/**
 * Whose the casual games on this device are. A game's `owner` is an id from GET /api/casual/owner, or a name if its player
 * logged out before the id was known. A game with no owner is a visitor's, and goes to the next player of this browser.
 */

import { get, signInMark } from "../shared/api.js";
import { currentGame } from "./saved.js";
import { namesStarting, read, remove, save } from "./storage.js";

/** @returns {string | undefined} */
const lastOwner = () => read("owner") ?? undefined;

/** The player whom the server last named, which is all that can be known offline, unless the browser has since signed in or out. */
export function currentOwner() {
  // The mark goes when the browser is closed, though the player stays signed in.
  const [then, now] = [read("sign_in"), signInMark()];
  return then === null || !now || then === now ? lastOwner() : undefined;
}

/** @param {{owner?: string}} game */
export const isOwn = ({ owner }) => !owner || owner === currentOwner();

/** The names of the records that hold a game with a move. */
const ownedRecords = () => [
  ...(read("game")?.actions?.length ? ["game"] : []),
  ...["finished.", "aside.", "refused."].flatMap(namesStarting),
];

/** Give `owner` the games that have none, and those kept under its other labels. @param {string} owner @param {string[]} [labels] */
function claim(owner, labels = []) {
  for (const name of ownedRecords()) {
    const game = read(name);
    if (game && game.owner !== owner && (!game.owner || labels.includes(game.owner))) save(name, { ...game, owner });
  }
}

/** Take an unfinished game off the table, and keep it for its owner. @returns {boolean} Whether there was one. */
function setAside() {
  const game = read("game");
  if (!currentGame() || isOwn(game)) return false;
  // Where there is no room for the copy, the game stays where it is, and still counts for its owner.
  const kept = save(`aside.${game.id}`, game);
  remove(kept ? "game" : `aside.${game.id}`);
  return kept;
}

/** Put the player's own unfinished game back on the table, unless another is in progress there. */
export function bringBack() {
  const name = namesStarting("aside.").find((each) => read(each) && isOwn(read(each)));
  if (!name || currentGame() || !save("game", read(name))) return;
  remove(name);
  remove("set_aside");
}

/** Call this as a player asks to log out or to be deleted, which may yet fail. @param {string} name @param {boolean} deleting */
export function leave(name, deleting) {
  const owner = lastOwner() ?? name;
  claim(owner);
  for (const record of ["owner", "sent", "deleting"]) remove(record);
  setAside();
  if (deleting) save("deleting", owner);
}

/** @param {string} owner */
function erase(owner) {
  for (const name of ownedRecords()) if ((read(name)?.owner ?? owner) === owner) remove(name);
  for (const name of ["clock", "sent", "rejected", "rescue", "winner"]) remove(name);
}

/** Who the player is. It asks again if the browser signs in or out meanwhile. @returns {Promise<API.CasualOwner>} */
export async function askForOwner() {
  const signIn = signInMark();
  const reply = await get("/api/casual/owner");
  return signIn === signInMark() ? reply : askForOwner();
}

/** Ask the server who the player is, and hand the table to them. Rejects with an `ApiError`. */
export async function identify() {
  const { owner } = await askForOwner();
  const [signIn, before, deleted] = [signInMark(), lastOwner(), read("deleting")];
  if (signIn !== read("sign_in")) save("sign_in", signIn);
  if (deleted && !owner) erase(deleted);
  if (deleted) remove("deleting");
  if (owner) claim(owner.id, [owner.name, ...owner.merged]);
  if (owner?.id !== before) {
    if (owner) save("owner", owner.id);
    else remove("owner");
    if (before) for (const name of ["statistics", "sent"]) remove(name);
  }
  if (setAside()) save("set_aside", true);
  // A result that is on the screen stays there.
  if (owner?.id !== before || (read("game")?.status ?? "playing") === "playing") bringBack();
}
