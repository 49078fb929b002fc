// /challenges/new/

import { one } from "../shared/dom.js";
import { startChallenge } from "../shared/start.js";

const form = /** @type {HTMLFormElement} */ (one("#new-challenge"));
const seats = /** @type {HTMLSelectElement} */ (one("#seats"));
const strict = /** @type {HTMLInputElement} */ (one("#strict"));
const seed = /** @type {HTMLInputElement} */ (one("#seed"));
const refusal = one("#refusal");
const mostRaceSeats = Number(form.dataset.mostRaceSeats);

const isRace = () => new FormData(form).get("kind") === "race";

function fitToKind() {
  const race = isRace();
  for (const field of form.querySelectorAll("[data-not-in-a-race]")) field.toggleAttribute("hidden", race);
  if (race && Number(seats.value) > mostRaceSeats) seats.value = String(mostRaceSeats);
  for (const option of seats.options) option.disabled = race && Number(option.value) > mostRaceSeats;
  strict.disabled = !race && seed.value.trim() !== "";
  if (strict.disabled) strict.checked = false;
}

form.addEventListener("input", ({ target }) => {
  // A race is strict unless its host says otherwise, and a challenge is not.
  if (target instanceof HTMLInputElement && target.name === "kind") strict.checked = isRace();
  fitToKind();
});
// Coming back to the page restores the choices without an input event.
addEventListener("pageshow", fitToKind);

form.addEventListener("submit", (event) => {
  event.preventDefault();
  const fields = new FormData(form);
  const terms = isRace()
    ? { race: true }
    : { hours: Number(fields.get("hours")), seed: seed.value.trim() || undefined };
  const wanted = { suits: Number(fields.get("suits")), seats: Number(seats.value), strict: strict.checked, ...terms };
  refusal.textContent = "";
  startChallenge(event.submitter ?? form, wanted, (message) => refusal.replaceChildren(message));
});
