/**
 * 4:07, or 1:04:07.
 * @param {number} ms
 */
export function clock(ms) {
  const total = Math.max(0, ms) / 1000;
  const [hours, minutes, seconds] = [total / 3600, (total / 60) % 60, total % 60].map(Math.floor);
  const two = (/** @type {number} */ part) => String(part).padStart(2, "0");
  return hours ? `${hours}:${two(minutes)}:${two(seconds)}` : `${minutes}:${two(seconds)}`;
}

/** The two clocks are read a moment apart, and rounded. A smaller disagreement than this means nothing. */
const NOISE_MS = 1000;

const wallLead = () => Date.now() - performance.now();
let sleptMs = 0;
/** How far the wall clock was ahead when last read, while the page is hidden. @type {number | null} */
let hiddenLead = globalThis.document?.hidden ? wallLead() : null;

/**
 * Milliseconds on a monotonic clock, for every duration and countdown. `Date.now()` jumps when the device's clock is
 * set, and `performance.now()` stops while a phone sleeps. So this is the latter, plus whatever the former gained on
 * it while the page was hidden.
 */
export function now() {
  if (hiddenLead !== null) {
    const gained = wallLead() - hiddenLead;
    hiddenLead += gained;
    if (gained > NOISE_MS) sleptMs += gained;
  }
  return performance.now() + sleptMs;
}

globalThis.document?.addEventListener("visibilitychange", () => {
  now();
  hiddenLead = document.hidden ? wallLead() : null;
});
