/** The tips that a first-time player gets, one at a time. */

import { all, one } from "../../shared/dom.js";
import { bestHome } from "../rules.js";

/** A tip that has been showing for this many actions has been read. */
const ACTIONS_EACH = 3;

/** @param {import("../table/table.js").Table} table @param {import("../session/session.js").Session} session @param {import("../page/settings.js").Settings} settings */
export function giveTips(table, session, settings) {
  const tips = all("[data-tip]");
  /** @type {HTMLElement | undefined} */
  let current;
  let shownAt = 0;

  /** @param {HTMLElement[]} done */
  function dismiss(done) {
    settings.update({ tips: [...new Set([...settings.values.tips, ...done.map((tip) => tip.dataset.tip ?? "")])] });
    table.marks.clear();
    update();
  }

  function pointAtAMove() {
    const { view } = table;
    const moves = view.columns.map((_, column) => bestHome(view, column, 1));
    const move = moves.find(Boolean);
    if (move) table.suggest(move);
  }

  function update() {
    const { position } = session;
    if (!position) return;
    const first = current === tips[0];
    if (
      current &&
      position.seq - shownAt >= (first ? 1 : ACTIONS_EACH) &&
      !settings.values.tips.includes(current.dataset.tip ?? "")
    ) {
      return dismiss([current]);
    }
    const playing = position.status === "playing";
    const next = tips.find((tip) => playing && !settings.values.tips.includes(tip.dataset.tip ?? ""));
    if (next === current) return;
    [current, shownAt] = [next, position.seq];
    for (const element of all(".pointed")) element.classList.remove("pointed");
    for (const tip of tips) table.messages.toggle(tip, tip === next);
    if (next?.dataset.points) for (const element of all(next.dataset.points)) element.classList.add("pointed");
    else if (next) pointAtAMove();
  }

  for (const tip of tips) {
    one("[data-next-tip]", tip).addEventListener("click", () => dismiss([tip]));
    tip.querySelector("[data-no-tips]")?.addEventListener("click", () => dismiss(tips));
  }
  session.on("change", () => table.whenSettled(update));
}
