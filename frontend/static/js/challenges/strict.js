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
 * Tick the box if it was ticked last time, and unfold it so that it is not ticked unseen. Remember a new choice.
 * @param {HTMLInputElement} box
 */
export function followStrict(box) {
  if (isChosen()) {
    box.checked = true;
    box.closest("details")?.setAttribute("open", "");
  }
  box.addEventListener("change", () => {
    try {
      localStorage.setItem(KEY, box.checked ? "yes" : "no");
    } catch {
      // Storage is blocked: the choice lasts for this page.
    }
  });
}
