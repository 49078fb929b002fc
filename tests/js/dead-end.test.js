import assert from "node:assert/strict";
import { test } from "node:test";
import { searchDeadEnd, watchForDeadEnd } from "../../frontend/static/js/play/dead-end.js";
import { draw } from "./fakes.js";

/** Columns whose cards can only change places: `cards` of one rank, on some of `homes` of the next. */
const shuffling = (home, homes, cards) =>
  Array.from({ length: homes }, (_, index) => `${index + 1} | ${home} ${cards[index] ?? ""}`);

const DEAD_ENDS = new Map([
  [48, [...shuffling("4S", 4, ["3S", "3H", "3D"]), ...shuffling("8S", 2, ["7S"])]],
  [
    432,
    [...shuffling("4S", 4, ["3S", "3H", "3D"]), ...shuffling("8S", 3, ["7S", "7H"]), ...shuffling("QS", 3, ["JS"])],
  ],
  [1800, [...shuffling("4S", 5, ["3S", "3H", "3D"]), ...shuffling("8S", 5, ["7S", "7H", "7H"])]],
]);

function search(view) {
  const steps = searchDeadEnd(view);
  for (let positions = 0; ; positions += 1) {
    const { done, value } = steps.next();
    if (done) return { dead: value, positions };
  }
}

for (const [positions, columns] of DEAD_ENDS) {
  test(`a dead end of ${positions} positions is proved`, () => {
    assert.deepEqual(search(draw(columns)), { dead: true, positions });
    assert.equal(search(draw(columns, 10)).dead, false);
  });
}

test("a card that can be turned or a run that can be completed, however far off, is no dead end", () => {
  assert.equal(search(draw(["1 | 7S 4H 9D", "TC", "5C", "8D"])).dead, false);
  assert.equal(search(draw(["KS QS JS TS 9S 8S 7S 6S 5S 4S 3S 2S 9D", "KD AS", "TC"])).dead, false);
  assert.equal(search(draw(["1 | KS", ""])).dead, false);
  assert.equal(search(draw(["??"])).dead, false);
});

test("too few cards to deal on is a dead end", () => {
  assert.equal(search(draw(["AS", ""], 10)).dead, true);
});

test("a search that is too large gives no verdict", () => {
  const columns = [
    "AS 2H AD 2C",
    "3S 4H 3D 4C",
    "5S 5H 5D 5C",
    "7S 7H 7D 7C",
    "9S 9H 9D 9C",
    "JS JH JD JC",
    "",
    "",
    "",
    "",
  ];
  assert.equal(search(draw(columns)).dead, false);
});

test("the search does nothing at once, runs in short slices, and can be cancelled", (t) => {
  const timers = new Set();
  let [now, proved, slices] = [0, 0, 0];
  t.mock.method(globalThis, "setTimeout", (step) => timers.add(step) && step);
  t.mock.method(globalThis, "clearTimeout", (step) => timers.delete(step));
  // Each position takes a millisecond.
  t.mock.method(performance, "now", () => now++);
  const watch = () => watchForDeadEnd(draw(DEAD_ENDS.get(432)), () => proved++);
  watch()();
  watch();
  assert.deepEqual([now, timers.size], [0, 1]);
  for (const step of timers) {
    timers.delete(step);
    step();
    slices += 1;
  }
  assert.equal(proved, 1);
  assert.ok(slices > 100);
});
