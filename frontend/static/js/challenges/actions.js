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
