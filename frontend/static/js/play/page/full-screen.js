/** Full screen. */

import { all, one } from "../../shared/dom.js";

export function toggleFullScreen() {
  if (document.fullscreenElement) document.exitFullscreen();
  else if (document.fullscreenEnabled) document.documentElement.requestFullscreen().catch(() => {});
}

export function setUpFullScreen() {
  // An iPhone has no full screen for pages, so it gets advice to install the site in place of a dead button.
  const installed = matchMedia("(display-mode: standalone)").matches;
  one("#install-advice").hidden = Boolean(document.fullscreenEnabled) || installed;
  for (const button of all("[data-full-screen]")) {
    button.hidden = !document.fullscreenEnabled;
    button.addEventListener("click", toggleFullScreen);
    document.addEventListener("fullscreenchange", () => {
      button.setAttribute("aria-pressed", String(Boolean(document.fullscreenElement)));
    });
  }
}
