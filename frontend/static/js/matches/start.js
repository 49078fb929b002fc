// <button data-start-match="2"> asks for a match in two suits. With data-bot="3" it is practice against that level.
import { start } from "../shared/start.js";

addEventListener("click", ({ target }) => {
  const button = target instanceof Element && target.closest("[data-start-match]");
  if (!(button instanceof HTMLElement)) return;
  const { startMatch, bot } = button.dataset;
  start(button, "/api/matches", { suits: Number(startMatch), bot: bot ? Number(bot) : null, again: true });
});
