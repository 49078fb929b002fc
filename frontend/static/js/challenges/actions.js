import { ask } from "../shared/ask.js";
import { toast } from "../shared/toast.js";

/**
 * Post a change that leaves the player on this page. The button shows the wait, and a second tap does nothing.
 * @param {Element} button @param {() => Promise<unknown>} change @param {(message: string) => void} [refused]
 */
export async function act(button, change, refused = toast) {
  if (button.hasAttribute("aria-busy")) return;
  button.setAttribute("aria-busy", "true");
  await change().catch((error) => refused(error.message));
  button.removeAttribute("aria-busy");
}

/** Whether to go on: a button with `data-confirm` asks that question first. @param {HTMLElement} button */
export async function confirmed(button) {
  const question = button.dataset.confirm;
  return !question || ask(question, button.textContent ?? "");
}
