// The parts of the page that the server words. They are fetched again, so that its rules are not repeated here.

const RETRY_MS = 3000;

/** @param {Element} region The server's clock is in the markup, and is no reason to redraw. */
const markupOf = (region) => region.innerHTML.replace(/ data-now="\d+"/g, "");

// Read before any script has filled or opened anything, so that a region is replaced only if the server's differs.
const drawn = new Map([...document.querySelectorAll("[data-region]")].map((region) => [region.id, markupOf(region)]));
let newest = 0;

/** Settles once the page is up to date, however many tries that takes, or when a later call has taken over. */
export async function refreshRegions() {
  const turn = ++newest;
  while (turn === newest) {
    const page = await fetchPage().catch(() => null);
    if (page && turn === newest) return page.querySelectorAll("[data-region]").forEach(redraw);
    if (!page) await new Promise((resolve) => setTimeout(resolve, RETRY_MS * (0.5 + Math.random())));
  }
}

async function fetchPage() {
  const response = await fetch(location.pathname);
  return response.ok ? new DOMParser().parseFromString(await response.text(), "text/html") : null;
}

/** @param {Element} fresh */
function redraw(fresh) {
  const region = document.getElementById(fresh.id);
  if (!region || drawn.get(fresh.id) === markupOf(fresh)) return;
  drawn.set(fresh.id, markupOf(fresh));
  const hadFocus = region.contains(document.activeElement);
  const opened = [...region.querySelectorAll("[open] > summary")].map((summary) => summary.textContent);
  region.replaceChildren(...fresh.childNodes);
  for (const summary of region.querySelectorAll("summary")) {
    if (opened.includes(summary.textContent)) summary.parentElement?.setAttribute("open", "");
  }
  if (hadFocus) region.focus({ preventScroll: true });
}
