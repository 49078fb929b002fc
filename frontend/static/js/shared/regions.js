// Brings a page's `data-region` parts up to date from a newer copy. What has not changed is left alone, and so keeps
// its focus, its selection, what has been typed in it and whether it is open.
import { all } from "./dom.js";
import { REFUSAL, rememberTyping } from "./typing.js";

const ARRIVAL = [{ backgroundColor: "var(--tint)" }, {}];
const ARRIVAL_MS = 2000;

/** A control is never turned into another under a finger. @param {Node} old @param {Node} fresh */
function isSame(old, fresh) {
  if (!(old instanceof Element && fresh instanceof Element)) return old.nodeName === fresh.nodeName;
  if (old.tagName !== fresh.tagName || old.id !== fresh.id) return false;
  if (["name", "role"].some((name) => old.getAttribute(name) !== fresh.getAttribute(name))) return false;
  if (old.matches("details")) return old.firstElementChild?.textContent === fresh.firstElementChild?.textContent;
  return !old.matches("a, button") || old.outerHTML.replace(' aria-busy="true"', "") === fresh.outerHTML;
}

/** @param {Node} old @param {Node} fresh */
function patch(old, fresh) {
  if (old.isEqualNode(fresh)) return;
  if (!(old instanceof Element && fresh instanceof Element)) {
    old.nodeValue = fresh.nodeValue;
    return;
  }
  if (old.matches(REFUSAL) && !fresh.textContent) return;
  for (const name of new Set([...old.getAttributeNames(), ...fresh.getAttributeNames()])) {
    const value = fresh.getAttribute(name);
    if (["open", "aria-busy", "tabindex"].includes(name) || value === old.getAttribute(name)) continue;
    if (value === null) old.removeAttribute(name);
    else old.setAttribute(name, value);
  }
  const rest = [...old.childNodes];
  for (const child of [...fresh.childNodes]) {
    const at = (child instanceof Element ? rest : rest.slice(0, 1)).findIndex((each) => isSame(each, child));
    const passed = rest.splice(0, at + 1);
    const match = passed.pop();
    for (const gone of passed) gone.remove();
    if (match) patch(match, child);
    else old.insertBefore(child, rest[0] ?? null);
  }
  for (const gone of rest) gone.remove();
}

/** @param {HTMLElement} region @param {Element} fresh */
export function patchRegion(region, fresh) {
  const hadFocus = region.contains(document.activeElement);
  const known = new Set(all("tr[id]", region).map(({ id }) => id));
  const restoreTyping = rememberTyping(region);
  patch(region, fresh);
  restoreTyping();
  for (const row of all("tr[id]", region)) if (!known.has(row.id)) row.animate(ARRIVAL, ARRIVAL_MS);
  if (hadFocus && !region.contains(document.activeElement)) {
    region.tabIndex = -1;
    region.focus({ preventScroll: true });
  }
}

/** @param {Document} page */
export function patchRegions(page) {
  for (const region of all("[data-region]")) {
    const fresh = page.getElementById(region.id);
    if (fresh) patchRegion(region, fresh);
  }
}
