// "Closes in 3 days", counted from the server's time, since a phone's own clock may be wrong.
import { gettext, interpolate } from "../shared/i18n.js";
import { age, onRefresh } from "../shared/live.js";

const TICK_MS = 20_000;
const relative = new Intl.RelativeTimeFormat(document.documentElement.lang);

/** @param {number} ms */
function fromNow(ms) {
  const minutes = Math.max(1, Math.ceil(ms / 60_000));
  if (minutes < 90) return relative.format(minutes, "minute");
  const hours = Math.round(minutes / 60);
  return hours < 48 ? relative.format(hours, "hour") : relative.format(Math.round(hours / 24), "day");
}

/** Fill each element that has `data-closes-at` and `data-now`, both in seconds. `data-entry` marks the end of entry. */
function showDeadlines() {
  for (const element of document.querySelectorAll("[data-closes-at]")) {
    const { closesAt, now, entry } = /** @type {HTMLElement} */ (element).dataset;
    const left = 1000 * (Number(closesAt) - Number(now)) - age();
    const text = entry === undefined ? gettext("Closes %(when)s") : gettext("Entry closes %(when)s");
    element.textContent = left > 0 ? interpolate(text, { when: fromNow(left) }) : gettext("Time is up");
  }
}

onRefresh(showDeadlines);
setInterval(showDeadlines, TICK_MS);
