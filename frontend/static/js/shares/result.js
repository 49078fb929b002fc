/** The Share button of a result, and what a result says of the link that its game was played through. */

import { post } from "../shared/api.js";
import { askNameOnce } from "../shared/ask-name.js";
import { pictureInTime } from "../shared/picture.js";
import { share } from "../shared/share.js";
import { toast } from "../shared/toast.js";

/**
 * Give a result its page, and hand its text and picture to the device's share sheet. The button shows the wait.
 * @param {Element} button
 * @param {() => string | Promise<string>} gameId It may first have to get the game to the server, or say why it cannot.
 */
export async function shareResult(button, gameId) {
  if (button.hasAttribute("aria-busy")) return;
  button.setAttribute("aria-busy", "true");
  let what;
  try {
    const path = `/api/games/${encodeURIComponent(await gameId())}/share`;
    if (await askNameOnce()) {
      /** @type {API.Shared} */
      const { text, picture } = await post(path);
      what = { text, picture: await pictureInTime(picture) };
    }
  } catch (error) {
    toast(/** @type {Error} */ (error).message);
  }
  button.removeAttribute("aria-busy");
  if (what) await share(what);
}

/** Fill `slot` with shares/sender.html. If that fails, the link's own page says the same. @param {HTMLElement} slot @param {string} gameId */
export async function showSender(slot, gameId) {
  const response = await fetch(`/games/${encodeURIComponent(gameId)}/sender/`);
  if (response.ok) slot.innerHTML = (await response.text()).trim();
}
