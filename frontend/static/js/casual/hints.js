/** A casual game's hints: a rescue's win while the player keeps to it, the server's if it answers soon, and otherwise the browser's own. */

import { post, within } from "../shared/api.js";
import { stepAlongPlan } from "./plans.js";
import { isWinCounted, nextToWin } from "./rescue.js";
import { reasonFor, simpleHints } from "./simple-hints.js";

const PATIENCE_MS = 1200;
/** After a miss, the next hints do not keep the player waiting again. */
const REST_MS = 20_000;

let missedAt = -Infinity;

/**
 * @param {import("./local-transport.js").Saved} game @param {import("./engine.js").Position} position
 * @returns {Promise<{actions: API.Hints["actions"], reasons: string[], plan?: API.Plan | null, step?: number, counted: boolean}>}
 * `step` is given partway along the last plan. A plan or a rescue's win is one hint, so it may be `counted` already.
 */
export async function hintsFor(game, position) {
  const next = nextToWin(game);
  if (next) return { actions: [next], reasons: [reasonFor(position.view, next)], counted: isWinCounted(game) };
  const step = stepAlongPlan(game, position);
  const { plan } = game;
  if (plan && step > 0) return { actions: [plan.actions[step]], reasons: [], plan, step, counted: true };
  return { ...(await freshHints(game, position)), counted: step === 0 };
}

/** @param {import("./local-transport.js").Saved} game @param {import("./engine.js").Position} position */
async function freshHints({ deal, actions }, position) {
  if (navigator.onLine && performance.now() - missedAt > REST_MS) {
    /** @type {Promise<API.Hints>} */
    const asked = post("/api/casual/hints", { deal: deal.id, actions });
    const reply = await within(asked, PATIENCE_MS);
    if (reply?.actions) return reply;
    missedAt = performance.now();
  }
  const hints = simpleHints(position);
  return { actions: hints.map(({ action }) => action), reasons: hints.map(({ reason }) => reason) };
}
