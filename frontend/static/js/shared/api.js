import { gettext } from "./i18n.js";

const PREPARING_TRIES = 10;
const PREPARING_PAUSE_MS = 1000;
// Longer than the server waits for a deal before it answers `preparing`.
const TIMEOUT_MS = 40_000;
// Together, longer than a worker takes to restart.
const OUTAGE_PAUSES_MS = [250, 500, 1000, 2000, 4000];
// A request whose reply was lost may have been carried out, so a POST is sent again only where twice does no harm.
// These give back the game, match, seat or rematch that the first made, or at worst leave one untouched game behind.
const SAFE_TO_REPEAT = /^\/api\/(games|matches|challenges\/[^/]+\/(join|rematch)|tournaments\/[^/]+\/join)$/;

/** A refusal by the server, or the code `offline` if it was not reached. `message` is in the player's language. */
export class ApiError extends Error {
  /** @param {string} code @param {string} message @param {number} status */
  constructor(code, message, status) {
    super(message);
    this.code = code;
    this.status = status;
  }
}

/** Read afresh each time, because signing in changes it. */
export function csrfToken() {
  return document.cookie.match(/(?:^|; )csrftoken=([^;]+)/)?.[1] ?? "";
}

/**
 * @param {string} path
 * @returns {Promise<any>} The reply's JSON. Rejects with an `ApiError`.
 */
export function get(path) {
  return request(path, "GET");
}

/**
 * @param {string} path
 * @param {object} [body]
 * @param {() => void} [onOutage] Called when the server is not reached, and will be tried again.
 * @returns {Promise<any>} The reply's JSON. Rejects with an `ApiError`.
 */
export async function post(path, body = {}, onOutage = undefined) {
  // A game that its browser cannot show would use up the player's one ranked try.
  const tooOld = document.querySelector(".old-browser:not([hidden])");
  if (tooOld) throw new ApiError("old_browser", tooOld.textContent, 0);
  if (!csrfToken()) await request("/api/me", "GET", undefined, onOutage);
  return request(path, "POST", JSON.stringify(body), onOutage);
}

/** @param {string} path @param {string} method @param {string} [body] @param {() => void} [onOutage] */
async function request(path, method, body, onOutage) {
  const outagePauses = method === "GET" || SAFE_TO_REPEAT.test(path) ? [...OUTAGE_PAUSES_MS] : [];
  for (let preparing = 1; ; ) {
    const began = performance.now();
    try {
      return await requestOnce(path, method, body);
    } catch (caught) {
      const error = /** @type {ApiError} */ (caught);
      let pause = PREPARING_PAUSE_MS;
      if (isOutage(error) && outagePauses.length && performance.now() - began < TIMEOUT_MS / 2) {
        // Spread out, since every player of a dead worker comes back at once.
        pause = Number(outagePauses.shift()) * (0.75 + Math.random() / 2);
        onOutage?.();
      } else if (error.code !== "preparing" || preparing++ === PREPARING_TRIES) throw error;
      await new Promise((resolve) => setTimeout(resolve, pause));
    }
  }
}

/** A worker or the database is away. A device with no network is told so at once. @param {ApiError} error */
function isOutage({ code, status }) {
  return code === "offline" ? navigator.onLine : code === "unavailable" && [200, 502, 503, 504].includes(status);
}

/** @param {string} path @param {string} method @param {string} [body] */
async function requestOnce(path, method, body) {
  const headers = {
    Accept: "application/json",
    ...(body && { "Content-Type": "application/json", "X-CSRFToken": csrfToken() }),
  };
  const response = await fetch(path, { method, body, headers, signal: AbortSignal.timeout?.(TIMEOUT_MS) }).catch(() => {
    throw new ApiError("offline", gettext("The site can’t be reached. Check your connection and try again."), 0);
  });
  // A reply that was cut short is `unavailable`, whatever its status.
  const reply = await response.json().catch(() => null);
  if (response.ok && (reply !== null || response.status === 204)) return reply;
  throw new ApiError(
    reply?.code ?? "unavailable",
    reply?.message ?? gettext("Something went wrong on our side. Please try again."),
    response.status,
  );
}
