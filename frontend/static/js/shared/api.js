import { gettext } from "./i18n.js";

const PREPARING_TRIES = 10;
const PREPARING_PAUSE_MS = 1000;
// Longer than the server waits for a deal before it answers `preparing`.
const TIMEOUT_MS = 40_000;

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
 * @returns {Promise<any>} The reply's JSON. Rejects with an `ApiError`.
 */
export async function post(path, body = {}) {
  if (!csrfToken()) await get("/api/me");
  return request(path, "POST", JSON.stringify(body));
}

/** @param {string} path @param {string} method @param {string} [body] */
async function request(path, method, body) {
  for (let tries = 1; ; tries++) {
    const headers = {
      Accept: "application/json",
      ...(body && { "Content-Type": "application/json", "X-CSRFToken": csrfToken() }),
    };
    const response = await fetch(path, { method, body, headers, signal: AbortSignal.timeout?.(TIMEOUT_MS) }).catch(
      () => {
        throw new ApiError("offline", gettext("SpiderHub can’t be reached. Check your connection and try again."), 0);
      },
    );
    const reply = await response.json().catch(() => null);
    if (response.ok && (reply !== null || response.status === 204)) return reply;
    if (reply?.code !== "preparing" || tries === PREPARING_TRIES) {
      throw new ApiError(
        reply?.code ?? "unavailable",
        reply?.message ?? gettext("Something went wrong on our side. Please try again."),
        response.status,
      );
    }
    await new Promise((resolve) => setTimeout(resolve, PREPARING_PAUSE_MS));
  }
}
