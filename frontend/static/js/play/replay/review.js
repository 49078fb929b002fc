/** The review page: the game as it was played, and the solver's win from the last position in which it found one. */

import { all, one, write } from "../../shared/dom.js";
import { gettext, interpolate, ngettext } from "../../shared/i18n.js";
import { load, pause } from "../page/load.js";
import { setUpPage } from "../page/page.js";
import { describeAction } from "../table/descriptions.js";
import { Chart } from "./chart.js";
import { unpack } from "./frames.js";
import { Player } from "./player.js";

/** @typedef {import("./frames.js").Frame} Frame */

const POLL_MS = 1000;
const { table, settings, config } = setUpPage();
const player = new Player(table, config.urls.start);

/** Only what the solver has proved: finding no win is not the same as there being none. @param {any} review @param {Frame[]} game */
function verdict({ last_winnable: step, played, proved_lost, line }, game) {
  if (!line.length) return gettext("This game was won, so there is no better ending to show.");
  if (!played || played[0] === "resign") return gettext("This game could still be won when it ended.");
  const last = step
    ? interpolate(gettext("After step %(step)s this game could still be won."), { step })
    : gettext("At the start this game could be won.");
  const next = interpolate(gettext("Step %(step)s was: %(action)s"), {
    step: step + 1,
    action: describeAction(game[step].view, played),
  });
  const after = proved_lost
    ? gettext("The solver has proved that after it, no win was possible without undoing.")
    : gettext("After it, the solver found no win. One may still exist.");
  return `${last} ${next} ${after}`;
}

/** @param {any} review @param {Frame[]} game */
function present(review, game) {
  const { last_winnable: turn, played } = review;
  const line = [
    ...game.slice(0, turn + 1),
    ...unpack(review.frames)
      .slice(1)
      .map((frame) => ({ ...frame, at_ms: null })),
  ];
  const slipped = played && played[0] !== "resign";
  const [gameButton, lineButton] = [one("#as-played"), one("#winning-line")];
  const chart = new Chart(review.progress, slipped ? turn : null, (index) => follow(game, index));

  /** @param {Frame[]} frames @param {number} index */
  function follow(frames, index) {
    gameButton.setAttribute("aria-pressed", String(frames === game));
    lineButton.setAttribute("aria-pressed", String(frames === line));
    player.load(frames, (at) => ({ ...config.practice, at, ...(frames === line && { review: true }) }), index);
  }

  player.onFrame = (index) => {
    chart.point(player.frames === game ? index : Math.min(index, turn));
    const action = index === turn && player.frames[turn + 1]?.action;
    if (action) table.suggest(action);
  };
  gameButton.addEventListener("click", () => follow(game, turn));
  lineButton.addEventListener("click", () => {
    follow(line, turn);
    if (settings.animated) player.play();
  });

  const count = review.line.length;
  const length = ngettext("Win in %(count)s step", "Win in %(count)s steps", count);
  write(lineButton, interpolate(length, { count }));
  write(one("#chart-end"), game.length - 1);
  write(one("#verdict"), verdict(review, game));
  for (const part of all("#review [data-if]")) part.hidden = part.dataset.if !== "ready";
  one("#review-lines").hidden = !count;
  one("#chart-beyond-key").hidden = !slipped;
  table.messages.say(one("#verdict").textContent ?? "");
  follow(game, count ? turn : 0);
}

const loadReview = () => load(config.urls.review, (text) => table.messages.setText(one("#review-error"), text));

async function open() {
  const asked = loadReview();
  const replay = await load(config.urls.frames, (text) => table.messages.setText(one("#trouble"), text));
  if (!replay) return;
  const game = unpack(replay.frames);
  player.load(game, (at) => ({ ...config.practice, at }), game.length - 1);
  let review = await asked;
  while (review?.status === "pending") {
    await pause(POLL_MS);
    review = await loadReview();
  }
  if (review) present(review, game);
}

open().then(() => {
  one(".review-pending").hidden = true;
});
