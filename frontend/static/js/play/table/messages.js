/** Telling the player things: aloud for screen readers, and in notes at the foot of the table. */

import { all, make, one } from "../../shared/dom.js";

const LINES_KEPT = 4;
const SHOWN_MS = 2500;
const MS_FOR_EACH_LETTER = 45;
let timer = 0;

/** Have screen readers say this. Each line is a new node, so the same words can be said twice. @param {string} text */
export function say(text) {
  const voice = one("#voice");
  voice.append(make("p", "", text));
  if (voice.children.length > LINES_KEPT) voice.firstElementChild?.remove();
}

/** Show and say something that goes away by itself. @param {string} text */
export function flash(text) {
  const note = one("#flash");
  note.textContent = text;
  note.hidden = false;
  say(text);
  clearTimeout(timer);
  timer = setTimeout(clearFlash, SHOWN_MS + text.length * MS_FOR_EACH_LETTER);
}

export function clearFlash() {
  one("#flash").hidden = true;
}

/** Show or hide one of the page's standing notes, and say it as it appears. @param {HTMLElement} note @param {boolean} shown */
export function stand(note, shown) {
  if (note.hidden !== shown) return;
  // Focus must not vanish with a button that has done its job.
  if (note.contains(document.activeElement)) one('.pile[tabindex="0"]').focus({ preventScroll: true });
  note.hidden = !shown;
  if (shown) readOut(note);
}

/** Say the lines of text that are showing in an element. @param {HTMLElement} element */
export function readOut(element) {
  const lines = all("p, dt, dd", element).filter((line) => !line.closest("[hidden]"));
  say(lines.map((line) => line.textContent).join(" "));
}
