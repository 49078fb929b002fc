// An invitation's offer of the tutorial: it keeps the learner's seat, and is hidden from those who need none.
import { currentGame } from "../casual/saved.js";
import { post } from "../shared/api.js";
import { toast } from "../shared/toast.js";
import { hasLearned } from "./learned.js";

// A class of the page's, since a live refresh draws the offer again.
const follow = () => document.documentElement.classList.toggle("has-learned", hasLearned() || Boolean(currentGame()));
follow();
addEventListener("pageshow", follow);

addEventListener("click", async (event) => {
  const link = event.target instanceof Element && event.target.closest("[data-reserve]");
  if (!(link instanceof HTMLAnchorElement)) return;
  event.preventDefault();
  if (link.hasAttribute("aria-busy")) return;
  link.setAttribute("aria-busy", "true");
  try {
    await post(link.dataset.reserve ?? "");
    location.assign(link.href);
  } catch (error) {
    toast(/** @type {Error} */ (error).message);
  }
  link.removeAttribute("aria-busy");
});
