/** Loading what a page has come to show. */

import { get } from "../../shared/api.js";
import { one, write } from "../../shared/dom.js";

const RETRY_MS = 3000;

/** @param {number} ms */
export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/**
 * A reply's JSON. A failure is shown on the table; one that may pass is tried again, and any other gives null.
 * @param {string} path @param {import("../table/messages.js").Messages} messages
 */
export async function load(path, messages) {
  const note = one("#trouble");
  for (;;) {
    try {
      const reply = await get(path);
      messages.toggle(note, false);
      return reply;
    } catch (error) {
      const { message, status } = /** @type {import("../../shared/api.js").ApiError} */ (error);
      write(one("p", note), message);
      messages.toggle(note, true);
      if (status >= 400 && status < 500 && status !== 429) return null;
      await pause(RETRY_MS);
    }
  }
}
