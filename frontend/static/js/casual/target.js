/** A casual game that someone has sent: their result to beat, and at the end who did better. */

import { FACE_DOWN } from "../play/rules.js";
import { predict } from "../play/session/prediction.js";
import { all, one, write } from "../shared/dom.js";
import { outcome } from "../shared/outcome.js";
import { opening } from "./engine.js";

/**
 * @typedef {{runs: number, turned: number, moves: number}} Counts
 * @typedef {Counts & {code: string, name: string}} Target A shared result, as GET /api/shares/<code> gives it.
 */

/** Above 0 if `mine` is the better. @param {Counts} mine @param {Counts} theirs */
export const lead = (mine, theirs) =>
  mine.runs - theirs.runs || mine.turned - theirs.turned || theirs.moves - mine.moves;

/** As the server will count it: the best position that it reached, and all its moves. @param {import("./local-transport.js").Saved} game */
export function countsOf({ deal, actions }) {
  let position = opening(deal.deck);
  let best = { runs: 0, turned: 0, moves: 0 };
  for (const action of actions) {
    position = predict(position, action, deal.deck);
    const turned = position.view.columns.reduce((left, { down }) => left - down, FACE_DOWN);
    const reached = { runs: position.view.runs.length, turned, moves: 0 };
    if (lead(reached, best) > 0) best = reached;
  }
  return { ...best, moves: position.moves };
}

/** @param {import("../play/session/session.js").Session} session @param {import("./local-transport.js").LocalTransport} transport @param {import("../play/table/messages.js").Messages} messages */
export function showTargets(session, transport, messages) {
  const note = one("#target");
  let shown = "";
  one("button", note).addEventListener("click", () => messages.toggle(note, false));
  session.on("change", () => {
    if (!transport.current) return;
    const [{ id, target }, { status }] = [transport.current.game, transport.current.position];
    const now = `${id} ${status}`;
    if (now === shown) return;
    shown = now;
    for (const name of all("#target bdi, #result-target bdi")) write(name, target?.name ?? "");
    for (const words of all("[data-target-outcome]")) write(words, target ? outcome(target) : "");
    messages.toggle(note, Boolean(target) && status === "playing");
  });
}
