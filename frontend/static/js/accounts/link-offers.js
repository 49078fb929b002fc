// Offers a sign-in link where a guest is apt to be stranded. It imports nothing, since every first visit loads it.

const WEB_VIEW = /; wv\)|FBAN|FBAV|Instagram|Line\/|MicroMessenger|Snapchat|Telegram|WhatsApp/;

/** Android's installed app shares its browser's cookies. Only Apple's browsers have `standalone`. */
function place() {
  const { userAgent, maxTouchPoints, standalone } = /** @type {Navigator & {standalone?: boolean}} */ (navigator);
  if (standalone) return "installed";
  // An iPad calls itself a Mac.
  const onIos = /iPhone|iPad/.test(userAgent) || (userAgent.includes("Macintosh") && maxTouchPoints > 1);
  if (WEB_VIEW.test(userAgent) || (onIos && !userAgent.includes("Safari/"))) return "in-app";
  return onIos ? "installable" : "elsewhere";
}

/** @param {string} key */
function wasDismissed(key) {
  try {
    return localStorage.getItem(key) !== null;
  } catch {
    return false;
  }
}

const box = document.querySelector("[data-link-offer]");
const offer = box?.querySelector(`[data-for~="${place()}"]`);
if (box && offer) {
  const key = `dismissed-link-offer:${offer.getAttribute("data-for")}`;
  offer.removeAttribute("hidden");
  box.toggleAttribute("hidden", wasDismissed(key));
  box.querySelector("button")?.addEventListener("click", () => {
    box.remove();
    try {
      localStorage.setItem(key, "yes");
    } catch {
      // Storage is blocked: the offer returns on the next page.
    }
  });
}
