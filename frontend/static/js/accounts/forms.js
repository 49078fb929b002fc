import { leave } from "../casual/owners.js";
import { remove } from "../casual/storage.js";

// A form is sent once. A second tap on "Create my account" would be told that the first had taken the name.
addEventListener("submit", (event) => {
  const form = /** @type {HTMLFormElement} */ (event.target);
  if (event.defaultPrevented || form.method !== "post") return;
  if (form.querySelector("[aria-busy]")) return event.preventDefault();
  const button = event.submitter;
  button?.setAttribute("aria-busy", "true");
  const rest = () => button?.removeAttribute("aria-busy");
  addEventListener("pagehide", rest, { once: true });
  // The player may stop a page that is not loading, and must then be able to try again.
  setTimeout(rest, 10_000);
});

// These forms may change who the player is, and what this device holds of casual play must not pass to the wrong one.
addEventListener("submit", ({ target }) => {
  const leaving = /** @type {HTMLFormElement} */ (target).querySelector("[data-logs-out], [data-deletes]");
  const [loggingOut, deleting] = ["data-logs-out", "data-deletes"].map((name) => leaving?.getAttribute(name));
  if (leaving) leave(loggingOut ?? deleting ?? "", Boolean(deleting));
  remove("statistics");
});

/** @type {HTMLElement | null} */ (document.querySelector("[aria-invalid=true]"))?.focus();
