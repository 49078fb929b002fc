// This browser's push subscription, and telling the server of it.
import { get, post } from "../shared/api.js";
import { one } from "../shared/dom.js";
import { readStored, store } from "../shared/stored.js";

const LAST_SENT = "spiderhub.reminders.sent";

// compat: Safari before 16, an iPhone outside the installed app, and a page over plain HTTP get no offer.
export const canPush = "serviceWorker" in navigator && "PushManager" in window && "Notification" in window;

// compat: only where `canPush`.
export const isDenied = () => Notification.permission === "denied";

/** The browser's subscription, whoever made it. */
export async function current() {
  // compat: only where `canPush`.
  return (await navigator.serviceWorker.getRegistration())?.pushManager.getSubscription();
}

/** Call it straight from a tap, or the browser will not ask. @returns {Promise<boolean>} Whether the player agreed. */
export async function subscribe() {
  // compat: only where `canPush`.
  if ((await Notification.requestPermission()) !== "granted") return false;
  /** @type {API.PushKey} */
  const { key } = await get("/api/push/key");
  const registration = await activeWorker();
  // One that is left over may be for another key, or have messages on their way to whoever was logged in before.
  await (await current())?.unsubscribe();
  // compat: only where `canPush`.
  await send(await registration.pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: key }));
  return true;
}

/** `serviceWorker.ready` would wait for ever if the worker failed to install. */
async function activeWorker() {
  const registration = await navigator.serviceWorker.register(one("[data-service-worker]").dataset.serviceWorker ?? "");
  const coming = registration.installing ?? registration.waiting;
  while (coming && !registration.active && coming.state !== "redundant") {
    await new Promise((resolve) => coming.addEventListener("statechange", resolve, { once: true }));
  }
  return registration;
}

/** @param {PushSubscription} subscription */
function described(subscription) {
  // compat: only where `canPush`.
  return { ...subscription.toJSON(), time_zone: Intl.DateTimeFormat().resolvedOptions().timeZone };
}

/** @param {PushSubscription} subscription */
async function send(subscription) {
  await post("/api/me/push", described(subscription));
  store(LAST_SENT, JSON.stringify(described(subscription)));
}

/** A browser may change its endpoint, and its owner their time zone. @param {PushSubscription} subscription */
export async function sendIfChanged(subscription) {
  if (readStored(LAST_SENT) !== JSON.stringify(described(subscription))) await send(subscription);
}
