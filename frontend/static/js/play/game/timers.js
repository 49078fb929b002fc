/** Everything that counts seconds: the game's clock, a race's countdown and the warning before a game expires. */

import { clock, now } from "../../shared/clock.js";
import { one, write } from "../../shared/dom.js";

const TICK_MS = 200;
/** The warning appears at each of these times before the end, however often it has been dismissed. */
const WARNINGS_MS = [15 * 60_000, 2 * 60_000];
/** Time for the server's clock to have passed the end as well. */
const EXPIRY_GRACE_MS = 300;

/** @typedef {import("../table/table.js").Table} Table @typedef {import("../session/session.js").Session} Session */

/** Tick at each change and between them, but never ahead of a move's first frame. @param {Table} table @param {Session} session @param {() => void} tick */
function keepTicking(table, session, tick) {
  session.on("change", () => table.whenSettled(tick));
  setInterval(() => table.whenSettled(tick), TICK_MS);
}

/** It only counts on from the last state, so a wrong device clock changes nothing. @param {Table} table @param {Session} session */
export function runClock(table, session) {
  const time = one("#clock");
  function tick() {
    const { state, ended, receivedAt } = session;
    if (!state) return;
    const since = now() - receivedAt;
    const left = "countsDown" in time.dataset && state.expires_in_ms;
    if (ended || state.clock_ms === null) write(time, clock(state.elapsed_ms));
    else write(time, clock(left ? Math.max(0, left - since) : state.clock_ms + since));
  }
  keepTicking(table, session, tick);
}

/** @param {Table} table @param {Session} session @param {number} startsAt */
export function runTimers(table, session, startsAt) {
  runClock(table, session);
  const { messages } = table;
  const [time, countdown, warning] = [one("#clock"), one("#countdown"), one("#expiry")];
  let warningsDismissed = 0;
  let warningsDue = 0;
  /** @type {unknown} */
  let refreshedFor;
  one("button", warning).addEventListener("click", () => {
    warningsDismissed = warningsDue;
    tick();
  });

  function countDown() {
    const seconds = String(Math.max(1, Math.ceil((startsAt - now()) / 1000)));
    const figure = one("strong", countdown);
    if (figure.textContent !== seconds) messages.say(seconds);
    write(figure, seconds);
  }

  function tick() {
    const { state, ended, offline } = session;
    countdown.hidden = Boolean(state) || !startsAt;
    if (!state) return startsAt && countDown();
    const since = now() - session.receivedAt;
    const left = ended || state.expires_in_ms === null ? Infinity : state.expires_in_ms - since;
    // A clock that shows the time left is warning enough, until the last.
    const warnings = "countsDown" in time.dataset ? WARNINGS_MS.slice(-1) : WARNINGS_MS;
    warningsDue = warnings.filter((ms) => left <= ms).length;
    if (warningsDue) write(one("time", warning), clock(left));
    messages.toggle(warning, warningsDue > warningsDismissed);
    if (left < -EXPIRY_GRACE_MS && !offline && refreshedFor !== state) {
      refreshedFor = state;
      session.refresh();
    }
  }

  keepTicking(table, session, tick);
  tick();
}
