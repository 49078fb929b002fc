/** A review's second view: the solver's win from the last position in which, knowing every card, it found one. */

import { all, one, write } from "../../shared/dom.js";
import { gettext, interpolate, ngettext } from "../../shared/i18n.js";
import { FACE_DOWN, RUNS_TO_WIN } from "../rules.js";
import { Chart } from "./chart.js";
import { unpack } from "./frames.js";

/**
 * @typedef {import("./frames.js").Frame} Frame
 * @typedef {Required<API.Review> & {last_winnable: number, progress: [number, number][]}} Review One that is ready.
 */

/** It blames no move. Nor is finding no win the same as there being none. @param {Review} review */
function verdict({ last_winnable: step, played, proved_lost, line }) {
  if (!line.length) return gettext("This game was won, so there is no better ending to show.");
  if (!played || played[0] === "resign") return gettext("This game could still be won when it ended.");
  const last = step
    ? interpolate(gettext("After step %(step)s this game could still be won."), { step })
    : gettext("At the start this game could be won.");
  const after = proved_lost
    ? gettext("After the next, there was no win without undoing.")
    : gettext("After the next, the solver found no win, though one may exist.");
  return `${last} ${after} ${gettext("That does not make it a mistake: the solver sees the hidden cards.")}`;
}

/**
 * @param {Review} review @param {Frame[]} game @param {import("./player.js").Player} player
 * @param {object} practice Names the game, for playing on. @param {{animated: boolean}} settings
 * @returns {() => void} Puts this view on the table.
 */
export function presentHindsight(review, game, player, practice, settings) {
  const { last_winnable: turn, played } = review;
  const line = [
    ...game.slice(0, turn + 1),
    ...unpack(review.frames)
      .slice(1)
      .map((frame) => ({ ...frame, at_ms: null })),
  ];
  const slipped = played && played[0] !== "resign";
  const [gameButton, lineButton] = [one("#as-played"), one("#winning-line")];
  const chart = new Chart(one("#chart"), review.progress.length - 1);
  const progress = /** @type {number[][]} */ (review.progress);
  const [runs, turned] = [0, 1].map((which) => progress.map((counts, at) => [at, counts[which]]));
  chart.area("turned", turned, FACE_DOWN);
  chart.line("runs", runs, RUNS_TO_WIN);
  if (slipped) chart.shade("beyond", turn);
  chart.onPick((index) => follow(game, index));

  /** @param {Frame[]} frames @param {number} index */
  function follow(frames, index) {
    gameButton.setAttribute("aria-pressed", String(frames === game));
    lineButton.setAttribute("aria-pressed", String(frames === line));
    player.load(frames, (at) => ({ ...practice, at, ...(frames === line && { review: true }) }), index);
  }

  /** @param {number} index */
  const onFrame = (index) => {
    chart.point(player.frames === game ? index : Math.min(index, turn));
    const action = index === turn && player.frames === line && line[turn + 1]?.action;
    if (action) player.table.suggest(action);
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
  write(one("#verdict"), verdict(review));
  for (const part of all("#hindsight [data-if]")) part.hidden = part.dataset.if !== "ready";
  one("#review-lines").hidden = !count;
  one("#chart-beyond-key").hidden = !slipped;
  return () => {
    player.onFrame = onFrame;
    player.table.messages.say(verdict(review));
    follow(game, count ? turn : 0);
  };
}
