import { post } from "./api.js";
import { gettext } from "./i18n.js";
import { toast } from "./toast.js";

const SLOW_MS = 1500;

/**
 * A match that found its rival at once has no use for its lobby.
 * @param {Pick<API.Game, "url"> & Partial<API.Challenge>} started
 */
function addressOf({ url, kind, entries }) {
  const own = kind === "match" && entries?.find(({ you, status }) => you && status === "playing");
  return own ? `/games/${own.game}/` : url;
}

/**
 * Start a game or a challenge and go to it. The button shows the wait, and a second tap does nothing.
 * @param {Element} button
 * @param {string} path
 * @param {object} body
 * @param {(message: string, code: string) => void} [refused] Shows why it could not start.
 */
export async function start(button, path, body, refused = toast) {
  if (button.hasAttribute("aria-busy")) return;
  button.setAttribute("aria-busy", "true");
  const rest = () => button.removeAttribute("aria-busy");
  const slow = setTimeout(() => toast(gettext("Making sure that this deal can be won…")), SLOW_MS);
  try {
    /** @type {API.Game | API.Challenge} */
    const started = await post(path, body, () => {
      clearTimeout(slow);
      toast(gettext("Reconnecting…"));
    });
    addEventListener("pagehide", rest, { once: true });
    location.assign(addressOf(started));
  } catch (error) {
    rest();
    const { message, code } = /** @type {import("./api.js").ApiError} */ (error);
    refused(message, code);
  } finally {
    clearTimeout(slow);
  }
}

/**
 * Make a challenge: for two if `terms` name a friend, or else with all the seats that a link can have.
 * The host is asked first if they have played its seed, or if it cannot have the cards that they chose.
 * @param {Element} button
 * @param {{seed?: string, [term: string]: unknown}} terms
 * @param {(message: string) => void} [refused]
 */
export function startChallenge(button, terms, refused = toast) {
  const checked = { ...terms, unplayed: Boolean(terms.seed), same_cards: true };
  return start(button, "/api/challenges", checked, async (message, code) => {
    const answer = { already_played: gettext("Challenge anyway"), cards_closed: gettext("Use fresh cards") }[code];
    if (!answer) return refused(message);
    const { ask } = await import("./ask.js");
    if (await ask(message, answer)) start(button, "/api/challenges", terms, refused);
  });
}
