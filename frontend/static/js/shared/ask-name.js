/** Before the first thing that a guest shares, they are asked what to be called. */

import { get, post, signInMark } from "./api.js";
import { make } from "./dom.js";
import { gettext, interpolate, isolateName } from "./i18n.js";
import { readStored, store } from "./stored.js";

/** Holds the sign-in mark of the player who need not be asked again. */
const KEY = "spiderhub.named";

let asking = false;

/** @param {string} given @returns {Promise<boolean>} Whether they chose a name or kept this one. */
async function askName(given) {
  const title = make("h2", "", gettext("What should your friends call you?"));
  const field = Object.assign(document.createElement("input"), { name: "username", required: true, dir: "auto" });
  const refusal = make("p", "errorlist");
  const save = make("button", "button primary", gettext("Use this name"));
  const keep = make("button", "button", interpolate(gettext("Keep “%(name)s”"), { name: isolateName(given) }));
  const form = make("form", "", title, field, refusal, make("div", "actions", save, keep));
  const dialog = /** @type {HTMLDialogElement} */ (make("dialog", "question", form));
  [dialog.id, title.id, refusal.id] = ["ask-name", "ask-name-title", "ask-name-refusal"];
  dialog.setAttribute("aria-labelledby", title.id);
  field.setAttribute("aria-labelledby", title.id);
  field.setAttribute("aria-describedby", refusal.id);
  field.setAttribute("autocomplete", "nickname");
  refusal.setAttribute("role", "alert");
  keep.setAttribute("type", "button");
  keep.addEventListener("click", () => dialog.close("answered"));
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (save.hasAttribute("aria-busy")) return;
    save.setAttribute("aria-busy", "true");
    try {
      await post("/api/me/name", { username: field.value });
      dispatchEvent(new Event("renamed"));
      dialog.close("answered");
    } catch (error) {
      refusal.textContent = /** @type {Error} */ (error).message;
      field.setAttribute("aria-invalid", "true");
      field.focus();
    }
    save.removeAttribute("aria-busy");
  });
  document.body.append(dialog);
  dialog.showModal();
  await new Promise((resolve) => dialog.addEventListener("close", resolve));
  dialog.remove();
  return dialog.returnValue === "answered";
}

/**
 * Ask a guest who still has the name that they were given, unless they have said that they will keep it.
 * A visitor has no name yet, so call it after the request that makes them a guest. It never rejects.
 * @returns {Promise<boolean>} Whether to go on and share. False if they backed out, or are being asked already.
 */
export async function askNameOnce() {
  if (readStored(KEY) === signInMark()) return true;
  if (asking) return false;
  asking = true;
  /** @type {Promise<API.Me>} */
  const asked = get("/api/me");
  const me = await asked.catch(() => null);
  const goOn = !(me?.player && me.unnamed) || (await askName(me.player.name));
  if (me?.player && goOn) store(KEY, signInMark());
  asking = false;
  return goOn;
}
