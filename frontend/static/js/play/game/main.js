/** The game page: joins the table to the game's socket. */

import { all, one, write } from "../../shared/dom.js";
import { gettext, interpolate } from "../../shared/i18n.js";
import { watchForDeadEnd } from "../dead-end.js";
import { openDialog } from "../page/dialogs.js";
import { setUpPage, showScore } from "../page/page.js";
import { playSound } from "../page/sound.js";
import { RUNS_TO_WIN, scoreOf, sizeOf } from "../rules.js";
import { GameStore } from "../session/game-store.js";
import { canUndo, predict } from "../session/prediction.js";
import { Session } from "../session/session.js";
import { SocketTransport } from "../session/socket-transport.js";
import { celebrate, clearCelebration } from "../table/celebration.js";
import { describeChange } from "../table/descriptions.js";
import { addShortcuts } from "../table/shortcuts.js";
import { showConnection } from "./connection-status.js";
import { Hints } from "./hints.js";
import { refusalText } from "./refusals.js";
import { setUpResigning } from "./resign.js";
import { Result } from "./result.js";
import { runTimers } from "./timers.js";
import { giveTips } from "./tips.js";

const { table, settings, config } = setUpPage();
const { messages } = table;

// The countdown runs from when the server's answer arrived, so a slow phone does not start late.
const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
const loadedFor = performance.now() - (arrival?.responseStart ?? 0);
const startsAt = config.starts_in_ms ? Date.now() - loadedFor + config.starts_in_ms : 0;

const session = new Session(new SocketTransport(config.urls.socket, startsAt), new GameStore(config.id, window));
const [undoButton, deadEndNote] = [one("#undo"), one("#dead-end")];
/** @type {import("../session/prediction.js").Position | null} */
let drawn = null;
let cancelDeadEndSearch = () => {};

function draw() {
  const { position, state, pending } = session;
  if (!position || position === drawn) return;
  const { view, moves, status } = position;
  table.playable = status === "playing";
  // Most replies only confirm what is already on the table.
  if (JSON.stringify(view) !== JSON.stringify(table.view))
    table.show(view, { animate: Boolean(drawn) || !position.seq });
  if (status === "won") celebrate(table, drawn?.status === "playing");
  else clearCelebration(table);
  drawn = position;

  const score = scoreOf(moves, view);
  const undone = predict(position, ["undo"]);
  // The score waits with the cards for an undo that only the server can draw.
  if (!position.blind) showScore({ score, moves });
  write(one("#undo-cost"), `−${canUndo(position) ? score - scoreOf(undone.moves, undone.view) : 1}`);
  undoButton.setAttribute("aria-disabled", String(!canUndo(position)));
  for (const words of all("[data-ranked]")) words.hidden = words.dataset.ranked !== String(state.ranked);
  messages.toggle(one("#opening"), table.playable && !position.seq);

  // The server's check is a quick one, and knows nothing of pending actions.
  const proved = table.playable && !pending.length && state.dead_end;
  messages.toggle(deadEndNote, Boolean(proved));
  cancelDeadEndSearch();
  if (table.playable && !proved && !position.blind) {
    cancelDeadEndSearch = watchForDeadEnd(view, () => messages.toggle(deadEndNote, true));
  }
}

/** @param {string} code */
function refuse(code) {
  messages.flash(refusalText(code));
  playSound("refused", settings);
  if (code !== "empty_column") return;
  const empty = [...table.view.columns.keys()].filter((column) => !sizeOf(table.view.columns[column]));
  table.unmark();
  for (const column of empty) table.mark("target", column);
  messages.say(
    empty.map((column) => interpolate(gettext("Column %(number)s is empty."), { number: column + 1 })).join(" "),
  );
}

/** @param {import("../rules.js").Action} action */
function act(action) {
  const runs = table.view.runs.length;
  if (!session.act(action) || action[0] === "resign") return;
  messages.clearFlash();
  const now = table.view.runs.length;
  playSound(now === RUNS_TO_WIN ? "win" : now > runs ? "run" : action[0], settings);
}

const [undo, deal] = [() => act(["undo"]), () => act(["deal"])];

table.onIntent = act;
table.onMiss = refuse;
table.keepClearOf(one(".standing"));
table.layer.addEventListener("pointerdown", () => messages.clearFlash());
session.on("change", draw);
session.on("refused", refuse);
session.on("confirmed", (before, action, after) => messages.say(describeChange(before.view, action, after.view)));
for (const button of all("[data-undo]")) button.addEventListener("click", undo);

const hints = new Hints(table, session);
const result = new Result(session, table, config);
showConnection(session, messages);
runTimers(session, messages, startsAt);
setUpResigning(session, messages, config);
giveTips(table, session, settings);
addShortcuts(
  table,
  {
    d: deal,
    z: undo,
    u: undo,
    "ctrl+z": undo,
    h: () => hints.next(),
    m: () => hints.play(),
    escape: () => hints.close(),
    n: () => openDialog("new-game"),
    s: () => messages.readOut(one("#figures")),
  },
  ["z", "u", "ctrl+z"],
);
addEventListener("pagehide", () => session.saveHistory());
// A phone may discard a hidden page without telling it.
document.addEventListener("visibilitychange", () => document.hidden && session.saveHistory());
session.start();

if (config.urls.rivals) {
  import("./rivals.js").then(({ followRivals }) => followRivals(config.urls.rivals, messages, () => result.refresh()));
}
