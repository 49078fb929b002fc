import "../matches/start.js";
import { post } from "../shared/api.js";
import { clock } from "../shared/clock.js";
import { all, one, write } from "../shared/dom.js";
import { age, onRefresh, refresh } from "../shared/live.js";
import { chooseSuits, chosenSuits } from "../shared/suits.js";

/** home-state.js sets these, and the styles show what goes with them. */
const marks = document.documentElement.dataset;

function followMarks() {
  /** @type {HTMLInputElement} */ (one(`#picker [value="${marks.suits}"]`)).checked = true;
  for (const button of all("[data-start-match]")) button.dataset.startMatch = marks.suits;
  /** @type {HTMLAnchorElement} */ (one("#casual")).search = marks.device === "resuming" ? "" : `suits=${marks.suits}`;
}

/** @param {number} suits */
function pick(suits) {
  chooseSuits(suits);
  marks.suits = String(suits);
  followMarks();
}

/** A recap counts as seen only on a screen: not when it is fetched ahead, drawn in a hidden tab or lost on its way. */
function noteRecap() {
  const { dataset } = one("#recap");
  if (!dataset.game || dataset.seen || document.hidden) return;
  dataset.seen = "yes";
  post("/api/me/recap/seen", { game: dataset.game }).catch(() => delete dataset.seen);
}

// The picker may have been used while this script was on its way.
const early = /** @type {HTMLInputElement} */ (one("#picker :checked"));
if (!early.defaultChecked || (!chosenSuits() && marks.suits !== "1")) pick(Number(early.value));

// The sheet for friends has the same choice.
addEventListener("change", ({ target }) => {
  if (target instanceof HTMLInputElement && target.name === "suits") pick(Number(target.value));
});
onRefresh(followMarks);
for (const event of ["storage", "pageshow"]) addEventListener(event, followMarks);
onRefresh(noteRecap);
document.addEventListener("visibilitychange", noteRecap);
document.addEventListener("moves-sent", refresh);

setInterval(() => {
  for (const timer of all("#today [role=timer]")) write(timer, clock(Number(timer.dataset.ms) - age()));
}, 1000);
