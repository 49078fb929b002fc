// Keeps the home page's dailies current: the countdown, the turn of the day, and games played since it was drawn.
import { clock } from "../shared/clock.js";
import { refresh } from "../shared/refresh.js";

// Every open tab reaches midnight in the same second, so each waits a little of its own.
const SPREAD_MS = 10_000;
const STALE_AFTER_MS = 60_000;

const timer = () => /** @type {HTMLElement} */ (document.querySelector("#today [role=timer]"));

// The server gives the time that is left, so a device's wrong clock does no harm. The wall clock measures what has
// passed since, because the others stop while a phone sleeps.
let drawnAt = 0;
let midnight = 0;
let refreshAt = 0;

function wind() {
  drawnAt = Date.now();
  midnight = drawnAt + Number(timer().dataset.ms);
  refreshAt = midnight + Math.random() * SPREAD_MS;
}

async function update() {
  refreshAt = Number.POSITIVE_INFINITY;
  if (await refresh("today")) wind();
  else refreshAt = Date.now() + SPREAD_MS;
}

function tick() {
  if (document.hidden) return;
  timer().textContent = clock(Math.max(0, midnight - Date.now()));
  if (Date.now() >= refreshAt) update();
}

export function keepCurrent() {
  wind();
  setInterval(tick, 1000);
  addEventListener("pageshow", (event) => event.persisted && update());
  document.addEventListener("visibilitychange", () => {
    if (!document.hidden && Date.now() - drawnAt > STALE_AFTER_MS) update();
  });
}
