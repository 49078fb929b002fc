import "../matches/start.js";
import { currentGame } from "../casual/saved.js";
import { watch } from "../casual/storage.js";
import { clock } from "../shared/clock.js";
import { one, write } from "../shared/dom.js";
import { gettext, interpolate, ngettext } from "../shared/i18n.js";
import { age, refresh } from "../shared/live.js";
import { startChallenge } from "../shared/start.js";

function showCasualGame() {
  const game = currentGame();
  one("#casual").classList.toggle("resumed", Boolean(game));
  const facts = game && [
    document.querySelector(`#casual [href$="=${Number(game.suits)}"]`)?.textContent,
    interpolate(ngettext("%(count)s move", "%(count)s moves", game.moves), { count: game.moves }),
    interpolate(gettext("%(runs)s of 8 runs"), { runs: game.runs }),
  ];
  write(one("#casual-game"), facts?.join(" · ") ?? "");
}

showCasualGame();
watch(showCasualGame);
document.addEventListener("moves-sent", refresh);

addEventListener("click", ({ target }) => {
  const button = target instanceof Element && target.closest("[data-start-challenge]");
  if (button) startChallenge(button, JSON.parse(button.getAttribute("data-start-challenge") ?? ""));
});

setInterval(() => {
  const timer = one("#today [role=timer]");
  write(timer, clock(Number(timer.dataset.ms) - age()));
}, 1000);
