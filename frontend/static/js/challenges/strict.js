/** Whether this device last chose strict play for a challenge on fresh cards. */

import { readStored, store } from "../shared/stored.js";

const KEY = "spiderhub.strict-challenges";

/**
 * Tick the box if it was ticked last time, and remember a new choice.
 * @param {HTMLInputElement} box
 * @param {{unfold?: boolean}} [options] It is unfolded so as not to be ticked unseen, unless something else shows that.
 */
export function followStrict(box, { unfold = true } = {}) {
  if (readStored(KEY) === "yes") {
    box.checked = true;
    if (unfold) box.closest("details")?.setAttribute("open", "");
  }
  box.addEventListener("change", () => store(KEY, box.checked ? "yes" : "no"));
}
