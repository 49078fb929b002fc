// Keeps a page as a reload would leave it. The page is fetched again when the server says that it has changed, or
// when the clock reaches a moment that changes it, such as midnight. What it shows of a board is pushed instead.
// spiderhub/realtime/pages.py is the other half.
import { signInMark } from "./api.js";
import { now } from "./clock.js";
import { all } from "./dom.js";
import { patchRegions } from "./regions.js";

const TICK_MS = 250;
const TIMEOUT_MS = 15_000;
const REST_MS = 1500;
// Every open tab reaches midnight, or loses its server, in the same second, so each waits a little of its own.
const SPREAD_MS = 10_000;
const STALE_ON_RETURN_MS = 60_000;
// A notification can be lost, and a page with no socket gets none.
const STALE_MS = 300_000;

// The server gives the time that is left, so a device's wrong clock does no harm.
let drawnAt = now();
let wallLead = Date.now() - now();
let expiresAt = Number.POSITIVE_INFINITY;
let dueAt = Number.POSITIVE_INFINITY;
let drawnFor = signInMark();
let ticket = "";
let connected = false;
let newest = 0;
/** @type {Promise<import("./page-socket.js").PageSocket> | undefined} */
let socket;

/** How long ago the server drew what the page shows, in milliseconds. */
export const age = () => now() - drawnAt;

/** Run `draw` now, and whenever the regions have been brought up to date. @param {() => void} draw */
export function onRefresh(draw) {
  draw();
  document.addEventListener("refreshed", draw);
}

/** Fetch the page now. If that fails the page stands as it is, and it is tried again later. */
export async function refresh() {
  const turn = ++newest;
  drawnFor = signInMark();
  dueAt = now() + TIMEOUT_MS;
  const headers = { "X-Live-Refresh": "1" };
  const html = await fetch(location.href, { headers, signal: AbortSignal.timeout?.(TIMEOUT_MS) })
    .then((response) => (response.status < 429 ? response.text() : ""))
    .catch(() => "");
  if (turn !== newest || drawnFor !== signInMark()) return;
  if (!html) {
    dueAt = now() + SPREAD_MS * (0.5 + Math.random());
    return;
  }
  const page = new DOMParser().parseFromString(html, "text/html");
  patchRegions(page);
  document.title = page.title;
  begin(page);
  document.dispatchEvent(new Event("refreshed"));
}

/** @param {Document} page As the server drew it. */
function begin(page) {
  const terms = page.getElementById("live")?.dataset ?? {};
  drawnAt = now();
  expiresAt = drawnAt + Number(terms.lastsMs ?? Number.POSITIVE_INFINITY);
  ticket = terms.ticket ?? "";
  dueAt = Math.min(expiresAt, drawnAt + STALE_MS) + Math.random() * SPREAD_MS;
  // A visitor's home page has no ticket, and neither loads nor opens a socket.
  if (ticket) socket ??= connect();
  socket?.then((each) => each.listen(ticket));
  showLive(connected);
}

async function connect() {
  const [{ PageSocket }, { keys, show }] = await Promise.all([import("./page-socket.js"), import("./standings.js")]);
  return new PageSocket({ changed, board: (update) => show(update) || changed(), keys, live: showLive });
}

/** @param {boolean} open */
function showLive(open) {
  connected = open;
  for (const sign of all("[data-if-live]")) sign.hidden = !open;
}

function changed() {
  dueAt = Math.min(dueAt, drawnAt + REST_MS);
}

function tick() {
  if (document.hidden) return;
  // Either the device's clock was set, or a laptop slept with the page showing. Only the server can tell which.
  const lead = Date.now() - now();
  if (lead - wallLead > STALE_ON_RETURN_MS) dueAt = 0;
  wallLead = lead;
  // The browser is someone else now. It waits, since a page that has just made a guest is usually about to be left.
  if (drawnFor !== signInMark()) dueAt = Math.min(dueAt, now() + REST_MS);
  // Until the page is current, it may promise a ranked game that would be practice.
  if (now() >= expiresAt) for (const button of all("[data-perishable]")) button.setAttribute("disabled", "");
  if (now() >= dueAt) refresh();
}

begin(document);
setInterval(tick, TICK_MS);
addEventListener("pageshow", (event) => event.persisted && refresh());
document.addEventListener("visibilitychange", () => {
  if (age() > STALE_ON_RETURN_MS) dueAt = 0;
  tick();
});
