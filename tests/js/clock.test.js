import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { mock, test } from "node:test";

const HOUR_MS = 3600_000;
const page = Object.assign(new EventTarget(), { hidden: false });
globalThis.document = page;
let [wall, awake] = [Date.UTC(2030, 0), 0];
mock.method(Date, "now", () => wall);
mock.method(performance, "now", () => awake);
const { now } = await import("../../frontend/static/js/shared/clock.js");

function hide(hidden) {
  page.hidden = hidden;
  page.dispatchEvent(new Event("visibilitychange"));
}

/** What `now` makes of five seconds awake, in which the wall clock also jumps. */
function measured(jumpMs, hidden) {
  const began = now();
  hide(hidden);
  [wall, awake] = [wall + 5000 + jumpMs, awake + 5000];
  hide(false);
  return now() - began;
}

test("setting the device's clock changes no duration", () => {
  assert.equal(measured(-HOUR_MS, false), 5000);
  assert.equal(measured(-HOUR_MS, true), 5000);
  assert.equal(measured(HOUR_MS, false), 5000);
});

test("the time that a phone sleeps is counted", () => {
  assert.equal(measured(HOUR_MS, true), HOUR_MS + 5000);
});

test("no script measures by the wall clock, but those that must", () => {
  // A time that is stored has to mean something to a later page. The other two compare the clocks.
  const allowed = /^(casual\/|play\/session\/game-store\.js|shared\/(clock|live)\.js)/;
  const scripts = new URL("../../frontend/static/js/", import.meta.url);
  const readers = (folder) =>
    readdirSync(new URL(folder, scripts), { withFileTypes: true }).flatMap((entry) => {
      const path = folder + entry.name;
      if (entry.isDirectory()) return readers(`${path}/`);
      return readFileSync(new URL(path, scripts), "utf8").includes("Date.now()") ? [path] : [];
    });
  assert.deepEqual(
    readers("").filter((path) => !allowed.test(path)),
    [],
  );
});
