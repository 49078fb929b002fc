/** A review's lessons, one at a time: the moment, the reason in words, and the better plan played on the table. */

import { one, write } from "../../shared/dom.js";
import { gettext, interpolate, ngettext } from "../../shared/i18n.js";
import { advance, scoreOf, topOf } from "../rules.js";
import { describeRun, nameOf } from "../table/descriptions.js";
import { recall, remember } from "./place.js";

/**
 * @typedef {import("./frames.js").Frame} Frame
 * @typedef {import("../rules.js").Action} Action
 * @typedef {API.Lesson & {played: Action, better: Parameters<typeof advance>[1][]}} Lesson With its actions spelled out.
 */

/** @param {Lesson} lesson */
function explain({ reason, better }) {
  /** @type {Record<string, string>} */
  const gains = {
    missed_run: gettext("A better plan would have completed a run."),
    missed_turn: gettext("A better plan would have turned a card."),
    missed_column: gettext("A better plan would have left you an empty column."),
    missed_suit: gettext("A better plan would have joined more cards in suit."),
  };
  const count = better.length;
  const length = interpolate(ngettext("It takes %(count)s step.", "It takes %(count)s steps.", count), { count });
  const gain = gains[reason] ?? gettext("A better plan would have left the cards in better order.");
  return count > 1 ? `${gain} ${length}` : gain;
}

/** By its cards, since the columns show no numbers. @param {import("../rules.js").View} view @param {Action} action */
function describeChoice({ columns }, action) {
  if (action[0] !== "move") return gettext("You dealt from the stock.");
  const [, from, to, count] = action;
  const [cards, onto] = [describeRun(columns[from].up.slice(-count)), topOf(columns[to].up)];
  if (!onto) return interpolate(gettext("You put the %(cards)s in an empty column."), { cards });
  return interpolate(gettext("You put the %(cards)s on the %(card)s."), { cards, card: nameOf(onto) });
}

/** The game up to a lesson, then its plan. The card that the plan would show stays hidden. @param {Frame[]} game @param {Lesson} lesson */
function framesOf(game, { seq, better }) {
  const frames = game.slice(0, seq + 1);
  for (const action of better) {
    const last = frames[frames.length - 1];
    const [view, moves] = [advance(last.view, action), last.moves + Number(action[0] === "move")];
    frames.push({ view, action, moves, score: scoreOf(moves, view), at_ms: null });
  }
  return frames;
}

/**
 * @param {Lesson[]} lessons @param {Frame[]} game @param {import("./player.js").Player} player
 * @param {object} practice Names the game, for playing on. @param {{animated: boolean}} settings
 * @returns {() => void} Puts this view on the table.
 */
export function presentLessons(lessons, game, player, practice, settings) {
  const { table } = player;
  let shown = lessons[recall("lesson")] ? recall("lesson") : 0;

  function show() {
    const lesson = lessons[shown];
    const { seq, played, better } = lesson;
    const place = { number: shown + 1, count: lessons.length };
    remember({ lesson: shown });
    write(one("#lesson-place"), interpolate(gettext("Lesson %(number)s of %(count)s"), place));
    write(one("#lesson-reason"), explain(lesson));
    write(one("#lesson-played"), describeChoice(game[seq].view, played));
    player.onFrame = (index) => better[index - seq] && table.suggest(better[index - seq]);
    player.load(framesOf(game, lesson), (at) => ({ ...practice, at, ...(at > seq && { lesson: seq }) }), seq);
    table.messages.readOut(one("#lesson"));
  }

  one("#no-lessons").hidden = lessons.length > 0;
  one("#lesson").hidden = !lessons.length;
  one("#next-lesson").hidden = lessons.length < 2;
  one("#next-lesson").addEventListener("click", () => {
    shown = (shown + 1) % lessons.length;
    show();
  });
  one("#show-plan").addEventListener("click", () => {
    const { seq, better } = lessons[shown];
    // Where nothing may move by itself, each press is one step.
    if (!settings.animated && better[player.index - seq]) return player.step(1);
    player.seek(seq);
    if (settings.animated) player.play();
  });

  return () => {
    if (lessons.length) return show();
    player.onFrame = () => {};
    player.load(game, (at) => ({ ...practice, at }), game.length - 1);
    table.messages.say(one("#no-lessons").textContent ?? "");
  };
}
