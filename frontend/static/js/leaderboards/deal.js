import { startChallenge } from "../shared/start.js";
import { shareResult } from "../shares/result.js";

// On the document, because the buttons come and go as the board changes.
document.addEventListener("click", ({ target }) => {
  const button = target instanceof Element && target.closest("button");
  if (!button) return;
  if (button.dataset.share) shareResult(button, () => button.dataset.share ?? "");
  if (button.dataset.challenge) startChallenge(button, { game: button.dataset.challenge });
});
