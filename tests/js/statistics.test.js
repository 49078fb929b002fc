import assert from "node:assert/strict";
import { test } from "node:test";
import { recordsOf } from "../../frontend/static/js/casual/statistics.js";

const MOVE = ["move", 0, 1, 1];
const game = (deal, won, actions = [MOVE]) => ({
  won,
  body: { deal, actions, times_ms: actions.map((_, at) => 1000 * at) },
});

test("games that wait on the device carry on from the server's figures", () => {
  const known = { win_streak: 2, best_win_streak: 2, fewest_moves: 110, best_ms: 900 };
  const figures = recordsOf(known, [game("a", true, [MOVE, ["deal"], ["undo"], MOVE]), game("b", false)]);
  assert.deepEqual(figures, { win_streak: 0, best_win_streak: 3, fewest_moves: 3, best_ms: 900 });
});

test("a win after a restart sets no record or streak", () => {
  const figures = recordsOf(undefined, [game("a", false), game("a", true)]);
  assert.deepEqual(figures, {
    win_streak: 0,
    best_win_streak: 0,
    fewest_moves: null,
    best_ms: null,
  });
});
