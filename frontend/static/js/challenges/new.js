// /challenges/new/

import { one } from "../shared/dom.js";
import { startChallenge } from "../shared/start.js";

const form = /** @type {HTMLFormElement} */ (one("#new-challenge"));
const seats = /** @type {HTMLSelectElement} */ (one("#seats"));
const refusal = one("#refusal");
const mostRaceSeats = Number(form.dataset.mostRaceSeats);

const isRace = () => new FormData(form).get("kind") === "race";

function fitToKind() {
  const race = isRace();
  for (const field of form.querySelectorAll("[data-not-in-a-race]")) field.toggleAttribute("hidden", race);
  if (race && Number(seats.value) > mostRaceSeats) seats.value = String(mostRaceSeats);
  for (const option of seats.options) option.disabled = race && Number(option.value) > mostRaceSeats;
}

form.addEventListener("change", fitToKind);
// Coming back to the page restores the choices without a change event.
addEventListener("pageshow", fitToKind);

form.addEventListener("submit", (event) => {
  event.preventDefault();
  const fields = new FormData(form);
  const seed = String(fields.get("seed")).trim() || undefined;
  const terms = isRace() ? { race: true } : { hours: Number(fields.get("hours")), seed };
  const wanted = { suits: Number(fields.get("suits")), seats: Number(seats.value), ...terms };
  refusal.textContent = "";
  startChallenge(event.submitter ?? form, wanted, (message) => refusal.replaceChildren(message));
});
