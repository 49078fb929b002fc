/** The game in progress, for pages that have no table. */

import { read } from "./storage.js";

/** @returns {{suits: number, moves: number, runs: number} | null} Null unless it has begun and has not ended. */
export function currentGame() {
  const game = read("game");
  if (game?.status !== "playing" || !game.actions?.length) return null;
  return { suits: game.deal?.suits, moves: game.moves, runs: game.runs };
}
