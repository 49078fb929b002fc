/** What the tutorial reads from its address. The server cannot, since the page may be the copy kept for use offline. */

/**
 * Where `?next=` leads, if that is a path of this site.
 * @param {string} address @returns {URL | null}
 */
export function nextIn(address) {
  const here = new URL(address);
  const path = here.searchParams.get("next") ?? "";
  if (!path.startsWith("/") || /^.[\s/\\]*[/\\]/.test(path)) return null;
  try {
    const next = new URL(path, here);
    return next.origin === here.origin && !next.pathname.startsWith("//") ? next : null;
  } catch {
    return null;
  }
}

/** The step that `#3` names, counted from 0, or else the first. @param {string} address @param {number} count */
export function stepIn(address, count) {
  const number = Number(new URL(address).hash.slice(1));
  return Number.isInteger(number) && number >= 1 && number <= count ? number - 1 : 0;
}
