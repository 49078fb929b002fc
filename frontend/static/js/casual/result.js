/** The panel that ends a casual game. */

import { ResultPanel } from "../play/game/result-panel.js";
import { all, one } from "../shared/dom.js";
import { outcome } from "../shared/outcome.js";
import { toast } from "../shared/toast.js";
import { sendFinished } from "./outbox.js";
import { isUnstored, namesStarting, read, readList, watch } from "./storage.js";
import { countsOf, lead } from "./target.js";
import { winRateText } from "./win-rate.js";

/** @param {import("../play/session/session.js").Session} session @param {import("../play/table/table.js").Table} table @param {import("./local-transport.js").LocalTransport} transport */
export function showResults(session, table, transport) {
  const [share, sender] = [one("#share"), one("#result-sender")];
  const loadSharing = () => import("../shares/result.js");

  /** The server's id for the game on the table, once the outbox has sent it. */
  async function sentId() {
    const id = transport.current?.game.id;
    if (read("sent")?.id !== id) await sendFinished();
    if (read("sent")?.id !== id) throw new Error(share.dataset.unsent);
    return String(read("sent").game);
  }

  share.addEventListener("click", () =>
    loadSharing().then(
      ({ shareResult }) => shareResult(share, sentId),
      () => toast(share.dataset.unsent ?? ""),
    ),
  );

  /** @param {string} gameId Empty unless the game was played through a link, and the server has it. */
  function followSender(gameId) {
    if (gameId === sender.dataset.game) return;
    [sender.dataset.game, sender.textContent] = [gameId, ""];
    if (!gameId) return;
    loadSharing()
      .then(({ showSender }) => showSender(sender, gameId))
      .catch(() => {});
  }

  const panel = new ResultPanel(session, table, () => {
    const { id, suits, grade } = /** @type {import("./local-transport.js").CasualState} */ (session.state);
    const [sent, record] = [read("sent"), `finished.${id}`];
    for (const link of sent?.id === id ? all("#result [data-page]") : []) {
      link.setAttribute("href", `/games/${encodeURIComponent(sent.game)}/${link.dataset.page}/`);
    }
    const { game, position } = /** @type {import("./local-transport.js").Current} */ (transport.current);
    const counts = countsOf(game);
    const ahead = game.target ? lead(counts, game.target) : Number.NaN;
    followSender(game.target && sent?.id === id ? sent.game : "");
    const facts = {
      share: position.seq > 1 && !readList("rejected").includes(id),
      target: game.target,
      ahead: ahead > 0,
      level: ahead === 0,
      behind: ahead < 0,
      firstWin: grade === "gentle" && session.position?.status === "won",
      sent: sent?.id === id,
      waiting: namesStarting(record).length && !isUnstored(record),
      unstored: isUnstored(record),
      rejected: readList("rejected").includes(id),
    };
    return { facts, figures: { outcome: outcome(counts), winRate: winRateText(suits) } };
  });
  watch(() => panel.fill());
}
