/** The game page: joins the table to the game's socket. */

import { all, one, write } from "../../shared/dom.js";
import { gettext, interpolate } from "../../shared/i18n.js";
import { given, openDialog, showScore, table } from "../page/page.js";
import { sound } from "../page/sound.js";
import { RUNS_TO_WIN, scoreOf, sizeOf } from "../rules.js";
import { canUndo, predict } from "../session/prediction.js";
import { Session } from "../session/session.js";
import { celebrate, clearCelebration } from "../table/celebration.js";
import { describeChange } from "../table/descriptions.js";
import { clearFlash, flash, readOut, say, stand } from "../table/messages.js";
import { onKeys } from "../table/shortcuts.js";
import { showConnection } from "./connection-status.js";
import { Hints } from "./hints.js";
import { refusalText } from "./refusals.js";
import { setUpResigning } from "./resign.js";
import { Result } from "./result.js";
import { runTimers } from "./timers.js";
import { giveTips } from "./tips.js";

// The countdown runs from when the server's answer arrived, so a slow phone does not start late.
const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
const loadedFor = performance.now() - (arrival?.responseStart ?? 0);
const startsAt = given.starts_in_ms ? Date.now() - loadedFor + given.starts_in_ms : 0;

const session = new Session(given.socket, startsAt);
const undoButton = one("#undo");
/** @type {import("../session/prediction.js").Position | null} */
let drawn = null;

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
  showScore({ score, moves });
  write(one("#undo-cost"), `−${canUndo(position) ? score - scoreOf(undone.moves, undone.view) : 1}`);
  undoButton.setAttribute("aria-disabled", String(!canUndo(position)));
  for (const words of all("[data-ranked]")) words.hidden = words.dataset.ranked !== String(state.ranked);
  stand(one("#opening"), table.playable && !position.seq);
  stand(one("#dead-end"), table.playable && !pending.length && state.dead_end);
}

/** @param {string} code */
function refuse(code) {
  flash(refusalText(code));
  sound("refused");
  if (code !== "empty_column") return;
  const empty = [...table.view.columns.keys()].filter((column) => !sizeOf(table.view.columns[column]));
  table.unmark();
  for (const column of empty) table.mark("target", column);
  say(empty.map((column) => interpolate(gettext("Column %(number)s is empty."), { number: column + 1 })).join(" "));
}

/** @param {import("../rules.js").Action} action */
function act(action) {
  const runs = table.view.runs.length;
  if (!session.act(action) || action[0] === "resign") return;
  clearFlash();
  const now = table.view.runs.length;
  sound(now === RUNS_TO_WIN ? "win" : now > runs ? "run" : action[0]);
}

const [undo, deal] = [() => act(["undo"]), () => act(["deal"])];

table.onIntent = act;
table.onMiss = refuse;
table.keepClearOf(one(".standing"));
table.layer.addEventListener("pointerdown", clearFlash);
session.on("change", draw);
session.on("refused", refuse);
session.on("confirmed", (before, action, after) => say(describeChange(before.view, action, after.view)));
for (const button of all("[data-undo]")) button.addEventListener("click", undo);

const hints = new Hints(table, session);
const result = new Result(session, given);
showConnection(session);
runTimers(session, startsAt);
setUpResigning(session, given.deal);
giveTips(table, session);
onKeys(
  {
    d: deal,
    z: undo,
    u: undo,
    "ctrl+z": undo,
    h: () => hints.next(),
    m: () => hints.play(),
    n: () => openDialog("new-game"),
    s: () => readOut(one("#figures")),
  },
  ["z", "u", "ctrl+z"],
);

if (given.rivals) {
  const { followRivals } = await import("./rivals.js");
  followRivals(given.rivals, () => result.refresh());
}
