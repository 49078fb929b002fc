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
