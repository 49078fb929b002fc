/** Compare, once the deal is unsealed: two replays that step together, from where they parted. */

import { all, one, write } from "../../shared/dom.js";
import { followLook, setUpPage } from "../page/page.js";
import { unpack } from "../replay/frames.js";
import { Player, showFrame } from "../replay/player.js";
import { Table } from "../table/table.js";
import { drawProgress, loadPart } from "./progress.js";

/** @typedef {import("../replay/frames.js").Frame} Frame */

const { table, settings, config } = setUpPage();
const tables = [table, new Table(one("#other"), settings)];
followLook(tables[1], settings);
const player = new Player(table, config.urls.start, tables);

/** The shorter game waits at its last position. @param {Frame[]} frames @param {number} length @returns {Frame[]} */
const lengthened = (frames, length) => [
  ...frames,
  ...Array(length - frames.length).fill({ ...frames[frames.length - 1], action: null }),
];

/** @param {Frame[][]} games Of one length. @param {import("../replay/chart.js").Chart[]} charts @param {number} partedAt */
function present(games, charts, partedAt) {
  const movesAt = (/** @type {number} */ index) => Math.max(...games.map((frames) => frames[index].moves));
  player.onFrame = (index, animate) => {
    for (const [side, each] of tables.entries()) {
      const [frame, next] = games[side].slice(index, index + 2);
      if (each !== player.table) showFrame(each, frame, animate);
      write(one("[data-moves]", each.root), frame.moves);
      if (index === partedAt && next?.action) each.suggest(next.action);
    }
    for (const chart of charts) chart.point(movesAt(index));
  };
  for (const chart of charts) chart.onPick((moves) => player.seek(games[0].findIndex((_, at) => movesAt(at) >= moves)));
  one("#parting").addEventListener("click", () => player.seek(partedAt));

  // The player speaks for the table that is in sight.
  const switches = all("[data-shows]");
  for (const [side, button] of switches.entries()) {
    button.addEventListener("click", () => {
      one(".compared").dataset.shown = button.dataset.shows;
      for (const each of switches) each.setAttribute("aria-pressed", String(each === button));
      [player.table, player.frames] = [tables[side], games[side]];
    });
    button.removeAttribute("disabled");
  }
  player.load(games[0], () => ({}), partedAt);
}

/** @type {Promise<API.Replay | null>[]} */
const [own, other] = config.urls.frames.map(loadPart);
Promise.all([drawProgress(), own, other]).then(([drawn, ...replays]) => {
  const games = replays.flatMap((replay) => (replay ? [unpack(replay.frames)] : []));
  if (!drawn || games.length < tables.length) return;
  const length = Math.max(...games.map((frames) => frames.length));
  const inStep = games.map((frames) => lengthened(frames, length));
  present(inStep, drawn.charts, drawn.partedAt ?? 0);
});
