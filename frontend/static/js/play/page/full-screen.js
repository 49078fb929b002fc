/** Full screen. A browser leaves it with each page, and allows it again only at a tap or a key. */

import { all, one } from "../../shared/dom.js";

/** @typedef {import("./settings.js").Settings} Settings */

// compat: Safari before 16.4 and every iPhone have no full screen, and get advice to install the site instead.
const fullScreen = {
  available: () => Boolean(document.fullscreenEnabled),
  isOn: () => Boolean(document.fullscreenElement),
  enter: () => document.fullscreenEnabled && document.documentElement.requestFullscreen().catch(() => {}),
  exit: () => document.exitFullscreen(),
};

/** Leaving a page ends full screen too, so an exit is the player's own only if the page is still there after this. */
const EXIT_MS = 500;

/** @param {Settings} settings */
export function toggleFullScreen(settings) {
  if (!fullScreen.isOn()) return void fullScreen.enter();
  settings.update({ fullScreen: false });
  fullScreen.exit();
}

/** @param {Settings} settings */
function restoreAtFirstInput(settings) {
  let exitTimer = 0;
  document.addEventListener("fullscreenchange", () => {
    clearTimeout(exitTimer);
    if (fullScreen.isOn()) settings.update({ fullScreen: true });
    else
      exitTimer = setTimeout(() => {
        exitTimer = 0;
        if (!document.hidden) settings.update({ fullScreen: false });
      }, EXIT_MS);
  });
  addEventListener("pagehide", () => {
    clearTimeout(exitTimer);
    exitTimer = 0;
  });

  /** @param {Event} event */
  function restore({ target }) {
    if (fullScreen.isOn() || exitTimer || !settings.values.fullScreen) return;
    // One tap allows either full screen or the share sheet, and not both.
    if (!(target instanceof Element && target.closest("a, #share, [data-full-screen]"))) fullScreen.enter();
  }
  addEventListener("pointerup", restore);
  addEventListener("keydown", (event) => event.key !== "Escape" && restore(event));
}

/** @param {Settings} settings */
export function setUpFullScreen(settings) {
  restoreAtFirstInput(settings);
  const installed = matchMedia("(display-mode: standalone)").matches;
  one("#install-advice").hidden = fullScreen.available() || installed;
  for (const button of all("[data-full-screen]")) {
    button.hidden = !fullScreen.available();
    button.addEventListener("click", () => toggleFullScreen(settings));
    document.addEventListener("fullscreenchange", () => {
      button.setAttribute("aria-pressed", String(fullScreen.isOn()));
    });
  }
}
