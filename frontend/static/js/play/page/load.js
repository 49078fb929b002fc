/** Loading what a page has come to show, through a bad connection. */

import { get } from "../../shared/api.js";

/** @typedef {import("../../shared/api.js").ApiError} ApiError */

const RETRY_MS = 3000;

/** @param {number} ms */
export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** Whether asking again would only bring the same refusal. @param {ApiError} error */
export const isFinal = ({ status }) => status >= 400 && status < 500 && status !== 429;

/**
 * A reply's JSON. A failure that may pass is tried again, and any other gives null.
 * @param {string} path @param {(message: string) => void} showError Gets "" on success.
 * @template Reply @returns {Promise<Reply | null>}
 */
export async function load(path, showError) {
  for (;;) {
    try {
      /** @type {Reply} */
      const reply = await get(path);
      showError("");
      return reply;
    } catch (thrown) {
      const error = /** @type {ApiError} */ (thrown);
      showError(error.message);
      if (isFinal(error)) return null;
      await pause(RETRY_MS);
    }
  }
}
