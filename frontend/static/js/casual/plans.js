/** A casual game's last hinted plan. As on the server, following it costs no further hint. */

import { sameView } from "../play/rules.js";
import { predict } from "../play/session/prediction.js";
import { objection, replay } from "./engine.js";

/**
 * How many of the plan's actions lead to this position, however the player came there, or -1.
 * @param {import("./local-transport.js").Saved} game @param {import("./engine.js").Position} position
 */
export function stepAlongPlan({ deal, actions, plan }, { view }) {
  // Storage may hold anything.
  if (!plan || !Array.isArray(plan.actions)) return -1;
  let along = replay(deal.deck, actions.slice(0, plan.seq));
  for (const [step, action] of /** @type {import("./engine.js").Action[]} */ (plan.actions).entries()) {
    if (!along || objection(along, action)) break;
    if (sameView(along.view, view)) return step;
    along = predict(along, action, deal.deck);
  }
  return -1;
}
