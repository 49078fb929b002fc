import { share } from "../shared/share.js";
import { start } from "../shared/start.js";
import { watch } from "./live.js";

// On the document, because the board is replaced whenever it is fetched again.
document.addEventListener("click", ({ target }) => {
  const button = target instanceof Element && target.closest("button");
  if (!button) return;
  if (button.dataset.share) share({ text: button.dataset.share });
  if (button.dataset.challenge) start(button, "/api/challenges", { game: button.dataset.challenge });
});

watch();
