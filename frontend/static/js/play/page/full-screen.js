/** Full screen. A browser leaves it with each page, and allows it again only at a tap or a key. */

import { all, one } from "../../shared/dom.js";

// compat: Safari before 16.4 and every iPhone have no full screen, and get advice to install the site instead.
const fullScreen = {
  available: () => Boolean(document.fullscreenEnabled),
  isOn: () => Boolean(document.fullscreenElement),
  enter: () => document.fullscreenEnabled && document.documentElement.requestFullscreen().catch(() => {}),
  exit: () => document.exitFullscreen(),
};

const KEY = "spiderhub.fullScreen";
/** Leaving a page ends full screen too, so an exit is the player's own only if the page is still there after this. */
const EXIT_MS = 500;

/** Whether the player wants full screen in this tab. */
function wanted() {
  try {
    return sessionStorage.getItem(KEY) === "true";
  } catch {
    return false;
  }
}

/** @param {boolean} value */
function setWanted(value) {
  try {
    sessionStorage.setItem(KEY, String(value));
  } catch {
    // Storage is blocked: full screen lasts for this page.
  }
}

export function toggleFullScreen() {
  if (!fullScreen.isOn()) return void fullScreen.enter();
  setWanted(false);
  fullScreen.exit();
}

function restoreAtFirstInput() {
  let exitTimer = 0;
  document.addEventListener("fullscreenchange", () => {
    clearTimeout(exitTimer);
    if (fullScreen.isOn()) setWanted(true);
    else
      exitTimer = setTimeout(() => {
        exitTimer = 0;
        if (!document.hidden) setWanted(false);
      }, EXIT_MS);
  });
  addEventListener("pagehide", () => {
    clearTimeout(exitTimer);
    exitTimer = 0;
  });

  /** @param {Event} event */
  function restore({ target }) {
    if (fullScreen.isOn() || exitTimer || !wanted()) return;
    // One tap allows either full screen or the share sheet, and not both.
    if (!(target instanceof Element && target.closest("a, #share, [data-full-screen]"))) fullScreen.enter();
  }
  addEventListener("pointerup", restore);
  addEventListener("keydown", (event) => event.key !== "Escape" && restore(event));
}

export function setUpFullScreen() {
  restoreAtFirstInput();
  const installed = matchMedia("(display-mode: standalone)").matches;
  one("#install-advice").hidden = fullScreen.available() || installed;
  for (const button of all("[data-full-screen]")) {
    button.hidden = !fullScreen.available();
    button.addEventListener("click", toggleFullScreen);
    document.addEventListener("fullscreenchange", () => {
      button.setAttribute("aria-pressed", String(fullScreen.isOn()));
    });
  }
}
