// Shows casual games in the statistics as soon as they leave this device's outbox, and keeps its copy true.

import { sendFinished, waiting } from "../casual/outbox.js";
import { read, remove, watch } from "../casual/storage.js";
import { refresh } from "../shared/live.js";

const SETTLE_MS = 500;

// A visitor's first game makes them a guest, whose profile is another page.
const update = document.getElementById("statistics") ? refresh : () => location.reload();
let unsent = waiting().length;
let timer = 0;

watch(() => {
  const before = unsent;
  unsent = waiting().length;
  if (unsent >= before) return;
  clearTimeout(timer);
  timer = setTimeout(update, SETTLE_MS);
});

// A fresh start outdates the device's copy of the statistics, so the page that follows it fetches them again.
if (!read("statistics")) sendFinished();
addEventListener("submit", ({ target }) => {
  if (!(target instanceof Element && target.matches(".fresh-start"))) return;
  // Until the page has gone, a reply that is on its way can store the old figures again.
  addEventListener("pagehide", () => remove("statistics"), { once: true });
});
