// /tournaments/new/
import { one } from "../shared/dom.js";
import { start } from "../shared/start.js";

const form = /** @type {HTMLFormElement} */ (one("#new-tournament"));
const refusal = one("#refusal");

form.addEventListener("submit", (event) => {
  event.preventDefault();
  const { title, name, club, suits, rounds, minutes, starts, strict } = Object.fromEntries(new FormData(form));
  const terms = { suits: Number(suits), rounds: Number(rounds), minutes: Number(minutes), strict: Boolean(strict) };
  // The field is in the device's own time zone.
  const wanted = { title, name, club, starts_at: starts ? new Date(String(starts)) : null, ...terms };
  refusal.textContent = "";
  start(event.submitter ?? form, "/api/tournaments", wanted, (message) => refusal.replaceChildren(message));
});
