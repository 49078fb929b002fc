import { share } from "../shared/share.js";
import { startChallenge } from "../shared/start.js";

// On the document, because the buttons come and go as the board changes.
document.addEventListener("click", ({ target }) => {
  const button = target instanceof Element && target.closest("button");
  if (!button) return;
  if (button.dataset.share) share({ text: button.dataset.share });
  if (button.dataset.challenge) startChallenge(button, { game: button.dataset.challenge });
});
