/** The review page: the coach's lessons for the game's own player, and what the solver found once the deal is open. */

import { all, one } from "../../shared/dom.js";
import { load, pause } from "../page/load.js";
import { setUpPage } from "../page/page.js";
import { unpack } from "./frames.js";
import { presentHindsight } from "./hindsight.js";
import { presentLessons } from "./lessons.js";
import { recall, remember } from "./place.js";
import { Player } from "./player.js";

/** @import { Review } from "./hindsight.js" */
/** @import { Lesson } from "./lessons.js" */

const POLL_MS = 1000;
const { table, settings, config } = setUpPage();
const player = new Player(table, config.urls.start);
const views = all("#review [data-view]");

/** @type {Promise<API.Replay | null>} */
const loading = load(config.urls.frames, (text) => table.messages.setText(one("#trouble"), text));
const replay = loading.then((reply) => {
  const game = reply && unpack(reply.frames);
  if (game) player.load(game, (at) => ({ ...config.practice, at }), game.length - 1);
  return game;
});

/** Wait for the server's search. @param {HTMLElement} view @returns {Promise<(() => void) | null>} */
async function prepare(view) {
  const isLessons = view.id === "lessons";
  const showError = (/** @type {string} */ text) => table.messages.setText(one(".review-error", view), text);
  /** @type {() => Promise<API.Lessons | API.Review | null>} */
  const ask = () => load(config.urls[isLessons ? "lessons" : "review"], showError);
  let found = await ask();
  while (found?.status === "pending") found = await pause(POLL_MS).then(ask);
  const game = await replay;
  one(".review-pending", view).hidden = true;
  if (!found || !game) return null;
  if ("lessons" in found)
    return presentLessons(/** @type {Lesson[]} */ (found.lessons), game, player, config.practice, settings);
  return presentHindsight(/** @type {Review} */ (found), game, player, config.practice, settings);
}

/** The solver's search is long, so it is asked for only when its view is opened. @type {Map<HTMLElement, ReturnType<typeof prepare>>} */
const prepared = new Map();

/** @param {HTMLElement} view */
async function open(view) {
  for (const each of views) each.hidden = each !== view;
  remember({ view: views.indexOf(view) });
  if (!prepared.has(view)) prepared.set(view, prepare(view));
  const show = await prepared.get(view);
  if (!view.hidden) show?.();
}

for (const button of all("#review [data-opens-view]")) {
  button.addEventListener("click", () => {
    open(one(`#${button.dataset.opensView}`));
    one("#review").focus();
  });
}
open(views[recall("view")] ?? views[0]);
