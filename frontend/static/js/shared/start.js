import { post } from "./api.js";
import { gettext } from "./i18n.js";
import { toast } from "./toast.js";

const SLOW_MS = 1500;

/**
 * Start a game or a challenge and go to it. The button shows the wait, and a second tap does nothing.
 * @param {Element} button
 * @param {string} path
 * @param {object} body
 * @param {(message: string) => void} [refused] Shows why it could not start.
 */
export async function start(button, path, body, refused = toast) {
  if (button.hasAttribute("aria-busy")) return;
  button.setAttribute("aria-busy", "true");
  const rest = () => button.removeAttribute("aria-busy");
  const slow = setTimeout(() => toast(gettext("Making sure that this deal can be won…")), SLOW_MS);
  try {
    const { url } = await post(path, body, () => {
      clearTimeout(slow);
      toast(gettext("Reconnecting…"));
    });
    addEventListener("pagehide", rest, { once: true });
    location.assign(url);
  } catch (error) {
    rest();
    refused(/** @type {Error} */ (error).message);
  } finally {
    clearTimeout(slow);
  }
}
