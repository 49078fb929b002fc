// The panel that turns reminders on: an offer that can be dismissed, or the one on the page of choices.
import { ApiError } from "../shared/api.js";
import { all, one } from "../shared/dom.js";
import { gettext } from "../shared/i18n.js";
import { readStored, store } from "../shared/stored.js";
import { toast } from "../shared/toast.js";
import { canPush, current, isDenied, sendIfChanged, subscribe } from "./subscribing.js";

const DISMISSED = "spiderhub.reminders.dismissed";

const panel = one("#reminders");
const button = one("[data-subscribe]", panel);
const refusal = one(".errorlist", panel);

/** @typedef {"on" | "off" | "denied" | "unable"} State */

/** @param {State} state */
function show(state) {
  for (const part of all("[data-state]", panel)) part.hidden = part.dataset.state !== state;
  panel.hidden = false;
}

/** @returns {Promise<State>} */
async function stateNow() {
  if (!canPush) return "unable";
  if (isDenied()) return "denied";
  // The browser's subscription may be that of someone who has logged out, so the server's word comes first.
  const subscription = "subscribed" in panel.dataset && (await current().catch(() => null));
  if (!subscription) return "off";
  sendIfChanged(subscription).catch(() => {});
  return "on";
}

button.addEventListener("click", async () => {
  if (button.hasAttribute("aria-busy")) return;
  button.setAttribute("aria-busy", "true");
  refusal.textContent = "";
  try {
    const state = (await subscribe()) ? "on" : isDenied() ? "denied" : "off";
    show(state);
    one(`[data-state=${state}]`, panel).focus();
    if (state === "off") refusal.textContent = gettext("To get reminders, choose Allow when your browser asks.");
  } catch (error) {
    const isExplained = error instanceof ApiError && error.code !== "bad_request";
    refusal.textContent = isExplained ? error.message : gettext("Reminders could not be turned on in this browser.");
  }
  button.removeAttribute("aria-busy");
});

panel.querySelector("[data-dismiss]")?.addEventListener("click", () => {
  store(DISMISSED, "yes");
  panel.hidden = true;
  toast(gettext("You can turn reminders on later, from your account page."));
});

// Someone who turns them off has answered the offer too.
panel.querySelector("form")?.addEventListener("submit", () => store(DISMISSED, "yes"));

stateNow().then((state) => {
  if (!("dismissible" in panel.dataset) || (state === "off" && !readStored(DISMISSED))) show(state);
});
