/** The game page: joins the table to the game's socket. */

import { now } from "../../shared/clock.js";
import { isolated } from "../../shared/isolated.js";
import { setUpPage } from "../page/page.js";
import { GameStore } from "../session/game-store.js";
import { Session } from "../session/session.js";
import { SocketTransport } from "../session/socket-transport.js";
import { showConnection } from "./connection-status.js";
import { setUpControls } from "./controls.js";
import { setUpResigning } from "./resign.js";
import { Result } from "./result.js";
import { showStrictness } from "./strictness.js";
import { runTimers } from "./timers.js";

const { table, settings, config } = setUpPage();
const { messages } = table;

// The countdown runs from when the server's answer arrived, so a slow phone does not start late.
const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
const loadedFor = performance.now() - (arrival?.responseStart ?? 0);
const startsAt = config.starts_in_ms ? now() - loadedFor + config.starts_in_ms : 0;

const session = new Session(new SocketTransport(config.urls.socket, startsAt), new GameStore(config.id, window));

setUpControls(table, session, settings);
const result = isolated(() => new Result(session, table, config));
isolated(() => showConnection(session, messages));
isolated(() => runTimers(table, session, startsAt));
isolated(() => showStrictness(table, session, settings));
isolated(() => setUpResigning(table, session, config));
addEventListener("pagehide", () => session.saveHistory());
// A phone may discard a hidden page without telling it.
document.addEventListener("visibilitychange", () => document.hidden && session.saveHistory());
// A round opens its table even in a background tab. Asking for the cards would tell the server that the player has come.
if (config.is_round && document.hidden) {
  document.addEventListener("visibilitychange", () => session.start(), { once: true });
} else session.start();

if (config.urls.rivals) {
  import("./rivals.js").then(({ followRivals }) =>
    followRivals(config.urls.rivals, messages, () => result?.refresh(), session),
  );
}
if (config.urls.ghosts) import("./rivals.js").then(({ runGhosts }) => runGhosts(config.urls.ghosts, session, settings));
