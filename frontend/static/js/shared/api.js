import { gettext } from "./i18n.js";

const PREPARING_TRIES = 10;
const PREPARING_PAUSE_MS = 1000;
// Longer than the server waits for a deal before it answers `preparing`.
const TIMEOUT_MS = 40_000;
// Together, longer than a worker takes to restart.
const OUTAGE_PAUSES_MS = [250, 500, 1000, 2000, 4000];
// Casual play has its own ways to do without the server, and must not wait for it.
const CASUAL = /^\/api\/casual\//;
const UNANSWERED = "spiderhub.unanswered";
const TABLE = /\/games\/[^/]+\/$/;

/** The last POST that may have been carried out with no reply, and its key. @type {{request?: string, key?: string}} */
let unanswered = {};
try {
  const { page, ...kept } = JSON.parse(sessionStorage.getItem(UNANSWERED) ?? "{}");
  // A socket can carry a player to their game ahead of the reply. After it, they mean the next round or match.
  if (TABLE.test(location.pathname) && page !== location.pathname) setUnanswered({});
  else unanswered = kept;
} catch {
  // Storage is blocked: it lasts for this page.
}

/** A refusal by the server, or the code `offline` if it was not reached. `message` is in the player's language. */
export class ApiError extends Error {
  /** @param {string} code @param {string} message @param {number} status */
  constructor(code, message, status) {
    super(message);
    this.code = code;
    this.status = status;
  }
}

export const unreachableText = () => gettext("The site can’t be reached. Check your connection and try again.");

/** @param {string} name */
const cookie = (name) => document.cookie.match(`(?:^|; )${name}=([^;]+)`)?.[1] ?? "";

/** Read afresh each time, because signing in changes it. */
const csrfToken = () => cookie("csrftoken");

/** Changes whenever the browser becomes someone else, in any tab. It says nothing of who that is. */
export const signInMark = () => cookie("spiderhub_sign_in");

/**
 * @template Reply One of `API`'s types, which the caller names on what it assigns the reply to.
 * @param {string} path
 * @returns {Promise<Reply>} The reply's JSON. Rejects with an `ApiError`.
 */
export function get(path) {
  return request(path);
}

/**
 * It has one effect, however often this or the player sends it before a reply gets through.
 * @template Reply As for `get`.
 * @param {string} path
 * @param {object} [body]
 * @param {() => void} [onOutage] Called when the server is not reached, and will be tried again.
 * @returns {Promise<Reply>} The reply's JSON. Rejects with an `ApiError`.
 */
export async function post(path, body = {}, onOutage = undefined) {
  // A game that its browser cannot show would use up the player's one ranked try.
  const tooOld = document.querySelector(".old-browser:not([hidden])");
  if (tooOld) throw new ApiError("old_browser", tooOld.textContent, 0);
  if (!csrfToken()) await request("/api/me", undefined, onOutage);
  const text = JSON.stringify(body);
  if (CASUAL.test(path)) return request(path, { text, key: newKey() }, onOutage);
  const [earlier, asked] = [unanswered, `${path} ${text}`];
  const key = (earlier.request === asked && earlier.key) || newKey();
  setUnanswered({ request: asked, key });
  try {
    const reply = await request(path, { text, key }, onOutage);
    if (unanswered.key === key) setUnanswered({});
    return reply;
  } catch (error) {
    const { status } = /** @type {ApiError} */ (error);
    // A refusal changed nothing, so what was in doubt before it still is.
    setUnanswered(status >= 400 && status < 500 ? earlier : { request: asked, key });
    throw error;
  }
}

/**
 * Wait no longer than this for a request, which goes on all the same.
 * @template Reply @param {Promise<Reply>} asked @param {number} ms
 * @returns {Promise<Reply | undefined>} Nothing if it fails or is late.
 */
export const within = (asked, ms) =>
  Promise.race([asked.catch(() => undefined), new Promise((resolve) => setTimeout(resolve, ms))]);

const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

/** It outlasts a reload, which is how many people try again. @param {typeof unanswered} post */
function setUnanswered(post) {
  unanswered = post;
  try {
    sessionStorage.setItem(UNANSWERED, JSON.stringify({ ...post, page: location.pathname }));
  } catch {
    // Storage is blocked or full.
  }
}

/** @typedef {{text: string, key: string}} Posted A POST's body and its idempotency key. */

/** @param {string} path @param {Posted} [posted] @param {() => void} [onOutage] */
async function request(path, posted, onOutage) {
  const outagePauses = posted && CASUAL.test(path) ? [] : [...OUTAGE_PAUSES_MS];
  for (let preparing = 1; ; ) {
    const began = performance.now();
    try {
      return await requestOnce(path, posted);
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

/** @param {string} path @param {Posted} [posted] */
async function requestOnce(path, posted) {
  const [method, body] = posted ? ["POST", posted.text] : ["GET", undefined];
  const headers = {
    Accept: "application/json",
    ...(posted && { "Content-Type": "application/json", "X-CSRFToken": csrfToken(), "Idempotency-Key": posted.key }),
  };
  const response = await fetch(path, { method, body, headers, signal: AbortSignal.timeout?.(TIMEOUT_MS) }).catch(() => {
    throw new ApiError("offline", unreachableText(), 0);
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
