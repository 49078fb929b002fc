/** A casual game's hints: a rescue's win while the player keeps to it, the server's if it answers soon, and otherwise the browser's own. */

import { post } from "../shared/api.js";
import { stepAlongPlan } from "./plans.js";
import { nextToWin } from "./rescue.js";
import { reasonFor, simpleHints } from "./simple-hints.js";

const PATIENCE_MS = 1200;
/** After a miss, the next hints do not keep the player waiting again. */
const REST_MS = 20_000;

let missedAt = -Infinity;

/**
 * @param {import("./local-transport.js").Saved} game @param {import("./engine.js").Position} position
 * @returns {Promise<{actions: API.Hints["actions"], reasons: string[], plan?: API.Plan | null, step?: number}>} `step` is given partway along the last plan.
 */
export async function hintsFor(game, position) {
  const { deal, actions } = game;
  const next = nextToWin(game);
  if (next) return { actions: [next], reasons: [reasonFor(position.view, next)] };
  const step = stepAlongPlan(game, position);
  if (game.plan && step > 0) return { actions: [game.plan.actions[step]], reasons: [], plan: game.plan, step };
  if (navigator.onLine && performance.now() - missedAt > REST_MS) {
    /** @type {Promise<API.Hints>} */
    const asked = post("/api/casual/hints", { deal: deal.id, actions });
    /** @type {Promise<void>} */
    const late = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS));
    const reply = await Promise.race([asked.catch(() => null), late]);
    if (reply?.actions) return reply;
    missedAt = performance.now();
  }
  const hints = simpleHints(position);
  return { actions: hints.map(({ action }) => action), reasons: hints.map(({ reason }) => reason) };
}
