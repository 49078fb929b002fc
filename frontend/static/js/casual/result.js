/** The panel that ends a casual game. */

import { ResultPanel } from "../play/game/result-panel.js";
import { all } from "../shared/dom.js";
import { isUnstored, namesStarting, read, readList, watch } from "./storage.js";
import { winRateText } from "./win-rate.js";

/** @param {import("../play/session/session.js").Session} session @param {import("../play/table/table.js").Table} table */
export function showResults(session, table) {
  const panel = new ResultPanel(session, table, () => {
    const { id, suits, grade } = /** @type {import("./local-transport.js").CasualState} */ (session.state);
    const [sent, record] = [read("sent"), `finished.${id}`];
    for (const link of sent?.id === id ? all("#result [data-page]") : []) {
      link.setAttribute("href", `/games/${encodeURIComponent(sent.game)}/${link.dataset.page}/`);
    }
    const facts = {
      firstWin: grade === "gentle" && session.position?.status === "won",
      online: navigator.onLine,
      sent: sent?.id === id,
      waiting: namesStarting(record).length && !isUnstored(record),
      unstored: isUnstored(record),
      rejected: readList("rejected").includes(id),
    };
    return { facts, figures: { winRate: winRateText(suits) } };
  });
  watch(() => panel.fill());
}
