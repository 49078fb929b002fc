/** Rescue: going back, by ordinary undos, to where the game can still be won. */

import { post, within } from "../shared/api.js";
import { read, save } from "./storage.js";

/**
 * @typedef {import("./engine.js").Action} Action
 * @typedef {import("./local-transport.js").Saved} Saved
 * @typedef {"back" | "here" | "guessed" | "no-deal" | "none"} Outcome Each has its words in casual/play.html.
 */

/** Long enough for a busy server. The player can go on playing meanwhile. */
const PATIENCE_MS = 15_000;

/** The actions that have not been undone. @param {Action[]} actions */
function standing(actions) {
  const left = [];
  for (const action of actions) {
    if (action[0] === "undo") left.pop();
    else left.push(action);
  }
  return left;
}

/** The next action of the last rescue's win, for as long as the player keeps to it. @param {Saved} game @returns {Action | undefined} */
export function nextToWin({ id, actions }) {
  const [kept, made] = [read("rescue"), standing(actions)];
  if (kept?.id !== id || !Array.isArray(kept.win)) return;
  if (made.every((action, index) => String(action) === String(kept.win[index]))) {
    return made.length >= kept.from ? kept.win[made.length] : undefined;
  }
}

/** Whether a hint has been counted since the last rescue. @param {Saved} game */
export const isWinCounted = ({ hinted }) => hinted.some((seq) => seq >= read("rescue")?.seq);

/** @param {Saved} game @returns {Promise<API.Rescue | undefined>} Nothing if the server cannot say. */
function ask({ deal, actions }) {
  return within(post("/api/casual/rescue", { deal: deal.id, actions, line: true }), PATIENCE_MS);
}

/**
 * @param {import("./local-transport.js").LocalTransport} transport
 * @returns {Promise<Outcome | null>} Null if the game has changed meanwhile, here or in another tab. It is then left alone.
 */
export async function rescue(transport) {
  const { mark, current } = transport;
  if (!current) return null;
  const { game } = current;
  if (nextToWin(game)) return "here";
  const [made, reply] = [standing(game.actions), await ask(game)];
  const lastDeal = made.map(([type]) => type).lastIndexOf("deal");
  const undos = reply ? reply.undos : lastDeal < 0 ? 0 : made.length - lastDeal;
  if (!transport.isAt(mark)) return null;
  if (undos === null || !transport.undo(undos)) return "none";
  if (!reply) return undos ? "guessed" : "no-deal";
  const [from, seq] = [made.length - undos, game.actions.length + undos];
  save("rescue", { id: game.id, seq, from, win: [...made.slice(0, from), ...(reply.line ?? [])] });
  return undos ? "back" : "here";
}
