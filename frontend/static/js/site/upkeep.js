/** What a page does in the background once it has loaded: it prepares for being offline, and sends what has waited. */

import { sendFinished } from "../casual/outbox.js";
import { readList, remove, watch } from "../casual/storage.js";
import { gettext } from "../shared/i18n.js";
import { isStored } from "../shared/stored.js";
import { toast } from "../shared/toast.js";

/** A visitor's first game makes a guest, whose cookie could arrive after that of the account and replace it. */
const signingIn = Boolean(document.querySelector("[type=password]"));
const READING_MS = 4000;
let reporting = false;

/** Have the service worker keep the offline pages, in this page's language. @param {string} address */
export async function keepPages(address) {
  await navigator.serviceWorker.register(address);
  const { active } = await navigator.serviceWorker.ready;
  active?.postMessage({ language: document.documentElement.lang });
}

/** Deals and statistics are worth keeping only where the page that shows them is kept too. @param {string} address */
export async function keepCasualPlay(address) {
  await keepPages(address);
  if (!signingIn) sendFinished();
  await (await import("../casual/deals.js")).restock();
}

function send() {
  sendFinished();
  // A game's own page sends its moves, and must not race another sender for them.
  if (location.pathname.includes("/games/") || !isStored(/^spiderhub\.unsent\./)) return;
  import("../play/session/unsent.js").then(({ sendUnsentMoves }) => sendUnsentMoves(toast)).catch(() => {});
}

/** The casual page has a notice of its own for this. A page that is left before it can be read leaves it to the next. */
function reportRejections() {
  if (reporting || document.hidden || document.getElementById("rejected") || !readList("rejected").length) return;
  reporting = true;
  setTimeout(() => {
    remove("rejected");
    reporting = false;
  }, READING_MS);
  toast(gettext("The server could not accept a casual game from this device, so it is not in your statistics."));
}

/** Send finished casual games and the unsent moves of other games, now and whenever the network comes back. */
export function keepSending() {
  if (signingIn) return;
  watch(reportRejections);
  addEventListener("online", send);
  reportRejections();
  send();
}
