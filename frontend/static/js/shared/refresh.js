const TIMEOUT_MS = 15_000;
const CONTROLS = "a[href], button";

/**
 * Replace one part of the page with the server's present copy. Unlike a reload, this keeps what has been typed,
 * and leaves the page standing if there is no connection.
 * @param {string} id
 * @returns {Promise<boolean>} Whether it was replaced.
 */
export async function refresh(id) {
  const html = await fetch(location.href, { signal: AbortSignal.timeout?.(TIMEOUT_MS) })
    .then((response) => response.text())
    .catch(() => "");
  const fresh = new DOMParser().parseFromString(html, "text/html").getElementById(id);
  const stale = document.getElementById(id);
  if (!fresh || !stale) return false;
  const focused = [...stale.querySelectorAll(CONTROLS)].indexOf(document.activeElement ?? stale);
  stale.replaceWith(fresh);
  const successor = fresh.querySelectorAll(CONTROLS)[focused];
  if (successor instanceof HTMLElement) successor.focus({ preventScroll: true });
  return true;
}
