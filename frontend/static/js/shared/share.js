import { foremost } from "./dom.js";
import { gettext } from "./i18n.js";
import { toast } from "./toast.js";

/**
 * Open the device's share sheet, or copy where there is none. The player is told of a copy.
 * @param {{text?: string, url?: string, picture?: File | null}} what `url` may be a path.
 * @param {boolean} [tappedAgain]
 * @returns {Promise<"shared" | "copied" | "cancelled">}
 */
export async function share({ text, url, picture }, tappedAgain = false) {
  const link = url && new URL(url, location.href).href;
  const whole = [text, link].filter(Boolean).join("\n");
  // compat: a browser with no share sheet copies.
  if (navigator.share) {
    try {
      // An app that takes a file may drop the `url`, so the link then goes in the text.
      await navigator.share(picture ? { text: whole, files: [picture] } : { text, url: link });
      return "shared";
    } catch (error) {
      const reason = error instanceof DOMException && error.name;
      if (reason === "AbortError") return "cancelled";
      // The sheet opens only just after a tap, and a slow reply can outlast that.
      if (reason === "NotAllowedError" && !tappedAgain) {
        const { ask } = await import("./ask.js");
        const agreed = await ask(gettext("It is ready to send."), gettext("Share"), "primary");
        return agreed ? share({ text, url, picture }, true) : "cancelled";
      }
      if (picture) return share({ text, url });
    }
  }
  return (await copy(whole)) ? "copied" : "cancelled";
}

/**
 * Copy to the clipboard and tell the player. Where the browser forbids it, show the text to be copied by hand.
 * @param {string} text
 * @returns {Promise<boolean>} Whether it was copied.
 */
export async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    if (!copyBySelection(text)) {
      prompt(gettext("Copy this text:"), text);
      return false;
    }
  }
  toast(gettext("Copied"));
  return true;
}

/**
 * Plain http, as on a home network, has no `navigator.clipboard`.
 * @param {string} text
 */
function copyBySelection(text) {
  const focused = document.activeElement;
  const field = Object.assign(document.createElement("textarea"), { value: text, readOnly: true });
  field.className = "visually-hidden";
  foremost().append(field);
  field.select();
  const copied = document.execCommand("copy");
  field.remove();
  if (focused instanceof HTMLElement) focused.focus();
  return copied;
}
