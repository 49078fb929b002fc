/** A table's messages: announcements for screen readers, and the notes at its foot. */

import { all, make, one, write } from "../../shared/dom.js";

const LINES_KEPT = 4;
const SHOWN_MS = 2500;
const MS_FOR_EACH_LETTER = 45;

export class Messages {
  #timer = 0;

  /** @param {HTMLElement} root */
  constructor(root) {
    this.root = root;
    this.liveRegion = one(".voice", root);
    this.flashNote = one(".flash", root);
  }

  /** Have screen readers say this. Each line is a new node, so the same words can be said twice. @param {string} text */
  say(text) {
    this.liveRegion.append(make("p", "", text));
    if (this.liveRegion.children.length > LINES_KEPT) this.liveRegion.firstElementChild?.remove();
  }

  /** Say the lines of text that are showing in an element. @param {HTMLElement} element */
  readOut(element) {
    const lines = all("p, dt, dd", element).filter((line) => !line.closest("[hidden]"));
    this.say(lines.map((line) => line.textContent).join(" "));
  }

  /** Show and say something that goes away by itself. @param {string} text */
  flash(text) {
    this.flashNote.textContent = text;
    this.flashNote.hidden = false;
    this.say(text);
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.clearFlash(), SHOWN_MS + text.length * MS_FOR_EACH_LETTER);
  }

  /** Put text in a note that stays, or hide the note if there is none. @param {HTMLElement} note @param {string} text */
  setText(note, text) {
    write(one("p", note), text);
    this.toggle(note, Boolean(text));
  }

  clearFlash() {
    this.toggle(this.flashNote, false);
  }

  /** Show or hide a note that stays, and say it as it appears. @param {HTMLElement} note @param {boolean} shown */
  toggle(note, shown) {
    if (note.hidden !== shown) return;
    // Focus must not vanish with a button that has done its job.
    if (note.contains(document.activeElement)) one('.pile[tabindex="0"]', this.root).focus({ preventScroll: true });
    note.hidden = !shown;
    if (shown) this.readOut(note);
  }
}
