/** The casual page: joins the table to the game on this device. */

import { setUpControls } from "../play/game/controls.js";
import { runClock } from "../play/game/timers.js";
import { setUpPage } from "../play/page/page.js";
import { Session } from "../play/session/session.js";
import { isolated } from "../shared/isolated.js";
import { restock } from "./deals.js";
import { LocalTransport } from "./local-transport.js";
import { setUpNewGames } from "./new-game.js";
import { showNotices } from "./notices.js";
import { sendFinished } from "./outbox.js";
import { setUpPausing } from "./pause.js";
import { setUpRescue } from "./rescue-controls.js";
import { showResults } from "./result.js";
import { askToPersist, read, watch } from "./storage.js";
import { showTargets } from "./target.js";

const { table, settings, config } = setUpPage();
const loadHints = () => import("./hints.js");
const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
const returning = ["back_forward", "reload"].includes(arrival?.type);
const transport = new LocalTransport(async (game, position) => (await loadHints()).hintsFor(game, position), returning);
const session = new Session(transport);

/** Nothing that is kept for later competes with the first cards. */
async function prepareForOffline() {
  sendFinished(true);
  restock();
  const [{ keepPages, keepSending }] = await Promise.all([import("../site/upkeep.js"), loadHints()]);
  keepSending();
  if (config.worker) await keepPages(config.worker);
}

const emptyTable = table.view;
let shownId = "";
session.on("change", () => {
  const { id, seq } = /** @type {import("./local-transport.js").CasualState} */ (session.state);
  if (seq) askToPersist();
  if (id === shownId) return;
  // The next game is dealt from the stock, and is not a rearrangement of the last.
  if (shownId) table.show(emptyTable, { animate: false });
  else requestAnimationFrame(() => setTimeout(() => prepareForOffline().catch(() => {})));
  shownId = id;
});

setUpControls(table, session, settings);
isolated(() => setUpRescue(session, transport, table.messages));
isolated(() => runClock(table, session));
isolated(() => showTargets(session, transport, table.messages));
isolated(() => showResults(session, table, transport));
const openFirstGame = setUpNewGames(session, transport, table);
session.start();
isolated(() => showNotices(transport, table.messages));
isolated(() => setUpPausing(table, transport));
openFirstGame();

// The game on the table has been set aside for its owner, so the page starts again for whoever is here now.
watch(() => !read("game") && read(`aside.${shownId}`) && location.reload());
