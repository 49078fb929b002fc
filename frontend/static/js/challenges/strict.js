/** Whether this device last chose strict play for a challenge on fresh cards. */

const KEY = "spiderhub.strict-challenges";

function isChosen() {
  try {
    return localStorage.getItem(KEY) === "yes";
  } catch {
    return false;
  }
}

/**
 * Tick the box if it was ticked last time, and remember a new choice.
 * @param {HTMLInputElement} box
 * @param {{unfold?: boolean}} [options] It is unfolded so as not to be ticked unseen, unless something else shows that.
 */
export function followStrict(box, { unfold = true } = {}) {
  if (isChosen()) {
    box.checked = true;
    if (unfold) box.closest("details")?.setAttribute("open", "");
  }
  box.addEventListener("change", () => {
    try {
      localStorage.setItem(KEY, box.checked ? "yes" : "no");
    } catch {
      // Storage is blocked: the choice lasts for this page.
    }
  });
}
