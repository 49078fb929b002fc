/** Keeps the second half of a double tap or click from being an action of its own. */

import { foremost, make } from "./dom.js";

/** Two presses closer together than this are one gesture. */
export const DOUBLE_TAP_MS = 450;
/** A dialog has to be read before it is answered, so it can afford to allow for a slow finger. */
const DIALOG_MS = 800;
const SIZE = 48;

/**
 * Cover the spot that has just been pressed for a moment, whatever now lies there. The rest of the page stays live.
 * @param {MouseEvent} event
 */
export function absorbSecondTap({ clientX, clientY, target }) {
  const [shield, parent] = [make("div", "tap-shield"), foremost()];
  const [left, top] = [clientX - SIZE / 2, clientY - SIZE / 2];
  Object.assign(shield.style, { position: "fixed", zIndex: 1000, left: `${left}px`, top: `${top}px` });
  Object.assign(shield.style, { width: `${SIZE}px`, height: `${SIZE}px`, touchAction: "none" });
  // This keeps the focus where it is, and stops a phone from passing the tap to the nearest button.
  shield.addEventListener("mousedown", (event) => event.preventDefault());
  parent.append(shield);
  const opened = !(target instanceof Node && parent.contains(target)) && parent !== document.body;
  setTimeout(() => shield.remove(), opened ? DIALOG_MS : DOUBLE_TAP_MS);
}

/** Make a double tap, or a held Enter key, one press on every button that is not marked `data-repeats`. */
export function ignoreRepeatedPresses() {
  /** @param {Event} event */
  const guarded = ({ target }) =>
    target instanceof Element &&
    target.matches("dialog, summary, button, button *") &&
    !target.closest("[data-repeats]");
  addEventListener("click", (event) => event.detail && guarded(event) && absorbSecondTap(event));
  addEventListener(
    "keydown",
    (event) => event.repeat && event.key === "Enter" && guarded(event) && event.preventDefault(),
  );
}
