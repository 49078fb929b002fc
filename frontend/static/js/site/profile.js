// Shows casual games in the statistics as soon as they leave this device's outbox, and keeps its copy true.

import { waiting } from "../casual/outbox.js";
import { remove, watch } from "../casual/storage.js";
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

// The device's copy of the statistics is fetched again by the next page that finds it missing.
addEventListener("submit", ({ target }) => {
  if (target instanceof Element && target.matches(".fresh-start")) remove("statistics");
});
