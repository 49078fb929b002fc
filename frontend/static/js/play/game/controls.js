/** Joins a table to a session, whatever runs its game: drawing, moves, undo, hints, dead ends and keys. */

import { all, one, write } from "../../shared/dom.js";
import { gettext, interpolate } from "../../shared/i18n.js";
import { isolated } from "../../shared/isolated.js";
import { setUpFinishing, setUpRedo } from "../assists/controls.js";
import { watchForDeadEnd } from "../dead-end.js";
import { openDialog } from "../page/dialogs.js";
import { showScore } from "../page/page.js";
import { playSound } from "../page/sound.js";
import { RUNS_TO_WIN, sameView, scoreOf, sizeOf } from "../rules.js";
import { canUndo, predict } from "../session/prediction.js";
import { celebrate, clearCelebration } from "../table/celebration.js";
import { describeChange } from "../table/descriptions.js";
import { addShortcuts } from "../table/shortcuts.js";
import { Hints } from "./hints.js";
import { refusalText } from "./refusals.js";

/**
 * The page extends play/playing.html. A casual session goes on to the next game, whose state has another `id`.
 * @param {import("../table/table.js").Table} table
 * @param {import("../session/session.js").Session} session
 * @param {import("../page/settings.js").Settings} settings
 */
export function setUpControls(table, session, settings) {
  const { messages } = table;
  const [undoButton, deadEndNote] = [one("#undo"), one("#dead-end")];
  /** @type {import("../session/prediction.js").Position | null} */
  let drawn = null;
  let wasPlaying = false;
  /** What screen readers have yet to hear of the moves that were confirmed. @type {(() => string)[]} */
  const news = [];
  let cancelDeadEndSearch = () => {};

  function drawCards() {
    const { position } = session;
    if (!position || position === drawn) return;
    const { view, status } = position;
    table.playable = status === "playing";
    // Most replies only confirm what is already on the table.
    if (!sameView(view, table.view)) table.show(view, { animate: Boolean(drawn) || !position.seq });
    drawn = position;
    cancelDeadEndSearch();
    table.whenSettled(drawTheRest);
  }

  function drawTheRest() {
    const { position, state, pending } = session;
    if (!position || !state) return;
    const { view, moves, status } = position;
    for (const describe of news.splice(0)) messages.say(describe());
    if (status === "won") celebrate(table, wasPlaying);
    else clearCelebration(table);
    wasPlaying = status === "playing";

    const score = scoreOf(moves, view);
    const undone = predict(position, ["undo"]);
    // The score waits with the cards for an undo that only the server can draw.
    if (!position.blind) showScore({ score, moves });
    write(one("#undo-cost"), `−${canUndo(position) ? score - scoreOf(undone.moves, undone.view) : 1}`);
    undoButton.setAttribute("aria-disabled", String(!session.canUndo));
    for (const part of all("[data-undoable]")) part.hidden = part.dataset.undoable !== String(session.canUndo);
    for (const words of all("[data-ranked]")) words.hidden = words.dataset.ranked !== String(state.ranked);
    for (const note of all("#opening")) messages.toggle(note, table.playable && !position.seq);

    // The server's check is a quick one, and knows nothing of pending actions.
    const proved = table.playable && !pending.length && state.dead_end;
    messages.toggle(deadEndNote, Boolean(proved));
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
    table.marks.clear();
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
  session.on("change", drawCards);
  session.on("refused", refuse);
  session.on("confirmed", (before, action, after) => news.push(() => describeChange(before.view, action, after.view)));
  for (const button of all("[data-undo]")) button.addEventListener("click", undo);

  const hints = new Hints(table, session);
  isolated(() => setUpRedo(table, session));
  isolated(() => setUpFinishing(table, session));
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
}
