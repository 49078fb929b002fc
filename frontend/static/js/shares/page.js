// A shared result's page. Its forms are GET forms, so that js/site/forms.js holds a tap until this has loaded.
import { start } from "../shared/start.js";
import { toast } from "../shared/toast.js";
import { shareResult } from "./result.js";

addEventListener("submit", (event) => {
  const form = /** @type {HTMLFormElement} */ (event.target);
  const [{ play, suits, game }, button] = [form.dataset, form.querySelector("button")];
  if (!button || !(play || game)) return;
  event.preventDefault();
  if (game) return void shareResult(button, () => game);
  start(button, play ?? "", suits ? { daily_suits: Number(suits) } : {}, (message, code) => {
    // Since the page was drawn, the cards have closed, the last seat has gone, or the link has been revoked.
    if (["cards_closed", "challenge_closed", "challenge_full", "not_found"].includes(code)) location.reload();
    else toast(message);
  });
});
