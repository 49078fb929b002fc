/** What a friends' challenge adds to the result at its table: the rematch, and giving up the free seats. */

import { post } from "../shared/api.js";
import { one } from "../shared/dom.js";
import { start } from "../shared/start.js";
import { toast } from "../shared/toast.js";
import { act, confirmed } from "./actions.js";
import { followStrict } from "./strict.js";

/** @param {() => void} changed Called once the free seats have been given up. */
export function workButtons(changed) {
  const rematch = one("#rematch");
  const strict = /** @type {HTMLInputElement} */ (one("#rematch-strict"));
  const showStrict = () => one("[data-if-strict]", rematch).toggleAttribute("hidden", !strict.checked);
  followStrict(strict, { unfold: false });
  showStrict();
  strict.addEventListener("change", showStrict);
  rematch.addEventListener("click", () => start(rematch, `${rematch.dataset.go}?strict=${strict.checked}`, {}));

  const giveUp = one("#result .free-seats button");
  giveUp.addEventListener("click", async () => {
    if (!(await confirmed(giveUp))) return;
    act(giveUp, async () => {
      await post(giveUp.dataset.do ?? "");
      toast(giveUp.dataset.done ?? "");
      changed();
    });
  });
}
