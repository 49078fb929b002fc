import assert from "node:assert/strict";
import { test } from "node:test";

import { opening } from "../../frontend/static/js/casual/engine.js";
import { simpleHints } from "../../frontend/static/js/casual/simple-hints.js";
import { advance, rankOf, runLength, sizeOf } from "../../frontend/static/js/play/rules.js";
import { predict } from "../../frontend/static/js/play/session/prediction.js";

function deckFor(seed, suits) {
  let state = seed;
  const cards = Array.from({ length: 104 }, (_, at) => {
    state = (state * 48271) % 2147483647;
    return [state, "A23456789TJQK"[at % 13] + "SHDC"[Math.floor(at / 13) % suits]];
  });
  return cards.sort(([a], [b]) => a - b).map(([, card]) => card);
}

const SHOWS = {
  completes_run: (view, after) => after.runs.length > view.runs.length,
  turns_card: (view, after, [, from]) => after.columns[from].down < view.columns[from].down,
  frees_column: (view, after, [, from, to]) => !sizeOf(after.columns[from]) && sizeOf(view.columns[to]) > 0,
  builds_suit: (_view, after, [, , to, count]) => runLength(after.columns[to].up) > count,
  builds_sequence: (view, _after, [, from, to, count]) =>
    rankOf(view.columns[to].up.at(-1)) === rankOf(view.columns[from].up.at(-count)) + 1,
  fills_column: (view, after, [, from, to]) => !sizeOf(view.columns[to]) && sizeOf(after.columns[from]) > 0,
  deal: (view, after) => after.stock < view.stock,
};

test("an offline hint's move does what its reason says", () => {
  const met = new Set();
  for (let seed = 1; seed <= 6; seed += 1) {
    const deck = deckFor(seed, 1 + (seed % 2));
    for (let position = opening(deck), hints = simpleHints(position); hints.length; hints = simpleHints(position)) {
      const { view } = position;
      for (const { action, reason } of hints.filter((hint) => hint.reason in SHOWS)) {
        assert.ok(SHOWS[reason](view, advance(view, action, deck), action), `${reason} in game ${seed}`);
        met.add(reason);
      }
      position = predict(position, hints[0].action, deck);
    }
  }
  assert.deepEqual([...met].sort(), Object.keys(SHOWS).sort());
});
