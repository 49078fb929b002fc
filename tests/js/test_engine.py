"""The browser's rules are a second engine, so they are held to the oracle and to `game/` at every step."""

import json
import random
import subprocess

import game as rules
from game.play import MAX_ACTIONS
from tests.game.tables import deck_for
from tests.outside import ROOT, oracle, program

_IMPORTS = """
import { readFileSync } from "node:fs";
import { objection, opening, replay } from "./frontend/static/js/casual/engine.js";
import { simpleHints } from "./frontend/static/js/casual/simple-hints.js";
import { scoreOf } from "./frontend/static/js/play/rules.js";
import { predict } from "./frontend/static/js/play/session/prediction.js";
"""


def in_node(function, games):
    """What a JavaScript function gives for each game."""
    script = f"{_IMPORTS}console.log(JSON.stringify(JSON.parse(readFileSync(0)).map({function})));"
    command = [program("node", install="Node.js"), "--input-type=module", "--eval", script]
    return json.loads(subprocess.check_output(command, input=json.dumps(games), cwd=ROOT, text=True))


def cards_of(deck):
    return deck.split() if isinstance(deck, str) else deck


def test_every_step_of_the_oracles_games_has_the_same_legal_actions_and_outcome():
    games = oracle("pysolfc-games")
    follow = """({ deck, actions }) => {
      const all = [["deal"]];
      for (let n = 0; n < 1300; n += 1) all.push(["move", n % 10, Math.floor(n / 10) % 10, 1 + Math.floor(n / 100)]);
      let position = opening(deck);
      const steps = actions.map((action) => {
        const legal = all.filter((each) => !objection(position, each));
        position = predict(position, action, deck);
        const { columns, stock, runs } = position.view;
        return { legal, columns: columns.map(({ down, up }) => [down, up.join(" ")]), stock, runs: runs.length };
      });
      return { steps, won: position.status === "won" };
    }"""
    asked = [{"deck": cards_of(game["deck"]), "actions": [step["action"] for step in game["steps"]]} for game in games]
    for game, ours in zip(games, in_node(follow, asked), strict=True):
        assert ours["won"] == game["won"]
        for step, got in zip(game["steps"], ours["steps"], strict=True):
            assert sorted(got.pop("legal")) == sorted(step["legal"])
            assert got == step["after"]


def test_every_published_win_is_a_win():
    wins = [{"deck": cards_of(win["deck"]), "actions": win["actions"]} for win in oracle("public-wins")]
    assert set(in_node("({ deck, actions }) => replay(deck, actions)?.status", wins)) == {"won"}


def _generated(deck, chance, line=()):
    """Tries of every kind, legal or not, with what `game/` makes of each. Between them it follows `line`."""
    game, tries, outcomes = rules.Game.start(deck), [], []

    def attempt(action):
        nonlocal game
        tries.append(action)
        try:
            game = game.apply(rules.action_from_json(action))
        except rules.Malformed:
            return outcomes.append("malformed")
        except rules.Illegal as illegal:
            return outcomes.append(illegal.code)
        view = rules.View.of(game.table).to_json()
        del view["turned"]
        return outcomes.append([view, game.status, game.seq, game.moves, game.undos, game.score])

    attempt(["undo"])
    for action in line:
        attempt(action)
        if chance.random() < 0.3 and game.can_undo:
            attempt(["undo"])
            attempt(action)
    for _ in range(150):
        legal = [rules.action_to_json(action) for action in rules.legal_actions(game.table)] or [["deal"]]
        wild = ["move", chance.randint(-1, 10), chance.randint(0, 9), chance.randint(0, 4)]
        attempt(chance.choices([chance.choice(legal), ["undo"], ["deal"], wild], [12, 4, 1, 4])[0])
    for action in (["deal", 1], ["move", 0, 1, 1.5], "undo", ["resign"], ["undo"]):
        attempt(action)
    return {"deck": deck, "tries": tries}, json.loads(json.dumps(outcomes))


_TRY_EACH = """({ deck, tries }) => {
  let position = opening(deck);
  return tries.map((action) => {
    const code = objection(position, action);
    if (code) return code;
    position = predict(position, action, deck);
    const { view, status, seq, moves, undos } = position;
    return [view, status, seq, moves, undos, scoreOf(moves, view)];
  });
}"""


def test_generated_games_with_undos_and_refusals_go_as_in_the_servers_engine():
    made = [_generated(deck_for(n, suits), random.Random(n)) for suits in (1, 2, 4) for n in range(5)]
    for n, win in enumerate(oracle("public-wins")[::25]):
        made.append(_generated(cards_of(win["deck"]), random.Random(n), win["actions"][: -10 * (n % 3) or None]))
    games, expected = zip(*made, strict=True)
    assert in_node(_TRY_EACH, games) == list(expected)
    codes = {outcome for game in expected for outcome in game if isinstance(outcome, str)}
    assert codes >= {"not_a_run", "does_not_fit", "stock_empty", "nothing_to_undo", "game_over", "malformed"}


def test_a_game_at_the_limit_of_actions_can_only_be_resigned():
    game = {"deck": deck_for(0, 1), "actions": [["deal"], ["undo"]] * (MAX_ACTIONS // 2)}
    ask = "({ deck, actions }) => [['deal'], ['resign']].map((last) => objection(replay(deck, actions), last))"
    assert in_node(ask, [game]) == [["too_many_actions", None]]


def test_following_the_simple_hints_is_legal_never_repeats_a_position_and_often_wins():
    follow = """(deck) => {
      const seen = new Set();
      for (let position = opening(deck); ; ) {
        if (seen.size === seen.add(JSON.stringify(position.view)).size) return "circle";
        if (seen.size > 1000) return "endless";
        const hints = simpleHints(position);
        if (!hints.length) return position.status;
        if (hints.some(({ action }) => objection(position, action))) return "illegal";
        position = predict(position, hints[0].action, deck);
      }
    }"""
    ends = in_node(follow, [deck_for(n, suits) for suits in (1, 2, 4) for n in range(10)])
    assert set(ends) == {"won", "playing"}
    assert ends[:10].count("won") >= 5
