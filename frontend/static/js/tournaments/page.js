// /t/<code>/ and its screen: runs the timer, shows the round in play, and carries a player to their table.
import "../clubs/forms.js";
import "./times.js";
import { rowOf } from "../play/game/rivals.js";
import { clock } from "../shared/clock.js";
import { all, one, write } from "../shared/dom.js";
import { follow } from "../shared/feed.js";
import { age, onRefresh, refresh } from "../shared/live.js";

/** @typedef {{round: string | null, number: number, playing: boolean, anyone_may_start: boolean, game: string | null}} Stage */

const { socket = "", number, carries } = one("#tournament").dataset;
const thisRound = one("#this-round");

/** @type {ReturnType<typeof follow> | undefined} */
let leaders;
/** @type {Stage | undefined} */
let shown;

/** @param {Stage} stage */
function show(stage) {
  // Someone who comes here from their game means to look, and is not sent back.
  if (carries !== undefined && stage.game && stage.number !== Number(number)) {
    location.assign(`/games/${stage.game}/`);
    return;
  }
  const before = shown;
  shown = stage;
  // A host who has gone sends no notification.
  if (before && before.anyone_may_start !== stage.anyone_may_start) refresh();
  if (before?.round === stage.round && before.playing === stage.playing) return;
  leaders?.stop();
  thisRound.hidden = true;
  if (!stage.playing) return;
  leaders = follow(`/ws/challenges/${stage.round}?view=table`, ({ entries }) => {
    one("ol", thisRound).replaceChildren(
      ...entries.map((/** @type {object} */ each) => rowOf({ ...each, timed: true })),
    );
    thisRound.hidden = false;
  });
}

function tick() {
  for (const timer of all("[role=timer]")) write(timer, clock(Math.max(0, Number(timer.dataset.ms) - age())));
}

follow(socket, show);
onRefresh(tick);
setInterval(tick, 500);
