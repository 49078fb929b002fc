import json

import pytest
from django.db import OperationalError

from game import Game as Rules
from game import View, action_from_json
from spiderhub.play import consumers, writer
from spiderhub.play.live_game import LiveGame
from spiderhub.play.models import Game, LoggedAction, game_topic
from spiderhub.realtime.pubsub import pubsub
from tests.server import command_for
from tests.spiderhub.people import DEAL, RESIGN, UNDO, act, give_up, winning_line

PING, HINT = {"type": "ping"}, {"type": "hint"}


def table_of(state):
    return {name: state[name] for name in ("columns", "stock", "runs", "turned")}


def test_a_game_is_played_to_a_win_and_every_state_is_the_engines_view(asha, sit):
    game = asha.start()
    socket, rules = sit(asha, game), Rules.start(Game.objects.get().deal.cards)
    assert socket.first.items() >= {"type": "state", "seq": 0, "score": 500, "ranked": True, "clock_ms": None}.items()
    for seq, action in enumerate(winning_line(game)):
        state, rules = socket.act(action, seq), rules.apply(action_from_json(action))
        assert table_of(state) == json.loads(json.dumps(View.of(rules.table).to_json()))
        assert (state["seq"], state["score"], LoggedAction.objects.count()) == (seq + 1, rules.score, seq + 1)
    assert (state["status"], state["score"]) == ("won", 1300 - game["deal"]["par"])
    assert table_of(sit(asha, game).first) == table_of(state)


def test_commands_sent_ahead_are_answered_in_order(asha, sit):
    socket = sit(asha, asha.start())
    for command in (command_for(DEAL, 0), HINT, command_for(DEAL, 0), PING, command_for(UNDO, 1)):
        socket.send(command)
    assert [socket.reply()["type"] for _ in range(5)] == ["state", "hints", "refused", "pong", "state"]


def test_what_is_refused_gets_its_code_and_changes_nothing(asha, sit):
    socket = sit(asha, asha.start())
    move = {"type": "move", "seq": 0, "from": 0, "to": 1, "count": 1}
    odd_fields = [{"from": 10}, {"to": -1}, {"count": 0}, {"count": 10**30}, {"count": True}, {"seq": "0"}, {"to": 1.5}]
    unreadable = ["", "{", "null", "[]", "[" * 4000, '{"x":' + "[" * 4000, b"\0", '{"type":"\\ud800"}', {"type": "win"}]
    cases = [
        *(("malformed", message) for message in (*unreadable, {"type": "deal"}, *(move | odd for odd in odd_fields))),
        ("stale", command_for(DEAL, 1)),
        ("not_a_run", move | {"count": 2}),
        ("does_not_fit", move | {"to": 0}),
        ("nothing_to_undo", command_for(UNDO, 0)),
    ]
    for code, message in cases:
        refused = socket.ask(message)
        assert (refused["type"], refused["code"]) == ("refused", code), message
        assert (refused["state"]["seq"], table_of(refused["state"])) == (0, table_of(socket.first))
    assert not LoggedAction.objects.exists()
    assert socket.act(DEAL, 0)["seq"] == 1


def test_a_clients_own_score_and_time_are_ignored(asha, sit, clock):
    socket = sit(asha, asha.start(suits=1, daily="today", score=1299, ranked=False))
    clock.shift(600)
    forged = {"score": 1299, "elapsed_ms": 1, "status": "won", "moves": -5}
    assert socket.ask(command_for(DEAL, 0) | forged)["elapsed_ms"] == 0
    clock.shift(3600)
    state = socket.ask(command_for(RESIGN, 1) | forged)
    assert (state["status"], state["score"], state["ranked"], state["elapsed_ms"] // 600_000) == (
        "resigned",
        500,
        True,
        6,
    )


def test_a_clock_that_steps_back_takes_no_time_off(asha, sit, clock):
    socket = sit(asha, asha.start())
    socket.act(DEAL, 0)
    clock.shift(600)
    elapsed = socket.act(DEAL, 1)["elapsed_ms"]
    clock.shift(-500)
    assert socket.act(DEAL, 2)["elapsed_ms"] >= elapsed >= 600_000


def test_the_winning_move_sent_eight_times_makes_one_entry(asha, sit):
    game = asha.start()
    *line, last = winning_line(game)
    socket = sit(asha, act(game, *line))
    for _ in range(8):
        socket.send(command_for(last, len(line)))
    assert [socket.reply().get("code") for _ in range(8)] == [None] + ["stale"] * 7
    assert socket.act(UNDO, len(line) + 1)["code"] == socket.ask(HINT)["code"] == "game_over"
    assert asha.board(game)["total"] == 1


def test_of_two_tabs_the_later_is_told_and_its_commands_are_dropped(asha, sit):
    game = asha.start()
    one, other = sit(asha, game), sit(asha, game)
    state = one.act(winning_line(game)[0], 0)
    assert other.next() == {"type": "elsewhere", "seq": 1}
    assert other.ask(PING) == {"type": "pong", "seq": 1}
    other.send(command_for(DEAL, 0))
    other.send(command_for(DEAL, 1))
    refused = other.reply()
    assert (refused["code"], table_of(refused["state"]), other.close_code()) == ("stale", table_of(state), 4409)
    assert table_of(sit(asha, game).first) == table_of(state)
    assert LoggedAction.objects.count() == 1


def test_a_write_that_fails_is_not_acknowledged(asha, sit, monkeypatch):
    def fail(writes):
        raise OperationalError

    game = asha.start()
    socket = sit(asha, game)
    with monkeypatch.context() as patch:
        patch.setattr(writer, "_transact", fail)
        refused = socket.act(DEAL, 0)
        assert (refused["code"], refused["state"]["seq"], socket.close_code()) == ("unavailable", 0, 4503)
    assert sit(asha, game).act(DEAL, 0)["seq"] == 1


@pytest.mark.parametrize("origin", [None, "null", "http://elsewhere.example", "http://testserver:81"])
def test_another_origin_is_turned_away(asha, connect, origin):
    assert not connect(asha, asha.start()["socket"], origin=origin).accepted


def test_a_public_url_is_the_only_origin(asha, connect, settings):
    path = asha.start()["socket"]
    settings.PUBLIC_URL = "https://spider.example"
    origins = ("https://spider.example", "http://spider.example", "http://testserver")
    assert [connect(asha, path, origin=origin).accepted for origin in origins] == [True, False, False]


@pytest.mark.parametrize("path", ["/ws/", "/ws/games/\0", "/ws/deals/nothing", "/ws/challenges/nothing"])
def test_a_socket_to_nothing_says_so(asha, connect, path):
    socket = connect(asha, path)
    assert (socket.reply()["code"], socket.close_code()) == ("not_found", 4404)


def test_logging_out_closes_that_sessions_sockets_alone(asha, bala, sit):
    game = asha.start()
    bala.force_login(asha.player)
    here, there = sit(asha, game), sit(bala, game)
    asha.logout()
    assert (here.reply(), here.close_code()) == ({"type": "refused", "code": "forbidden"}, 4401)
    assert there.act(DEAL, 0)["seq"] == 1


def test_a_ban_is_noticed_even_if_the_news_is_lost(asha, sit, monkeypatch):
    monkeypatch.setattr(consumers, "RECHECK_SECONDS", (0, 0))
    socket = sit(asha, asha.start())
    type(asha.player).objects.update(is_active=False)
    assert (socket.act(DEAL, 0)["code"], socket.close_code(), LoggedAction.objects.count()) == ("forbidden", 4401, 0)


def test_hints_are_legal_and_counted_once_for_each_plan(asha, sit):
    game = asha.start()
    socket = sit(asha, game)
    hints = socket.ask(HINT)
    assert socket.ask(HINT) == sit(asha, game).ask(HINT) == hints
    assert len(hints["actions"]) == len(hints["reasons"]) > 0
    assert socket.act(hints["actions"][0], 0)["hints"] == 1
    socket.act(DEAL, 1)
    socket.ask(HINT)
    socket.act(RESIGN, 2)
    assert asha.board(game)["you"]["hints"] == 2


def test_practice_waits_for_an_unfinished_ranked_game(asha, sit):
    game = asha.start()
    practice = Game.objects.create(player=asha.player, deal_id=game["deal"]["id"], ranked=False)
    socket = sit(asha, {"socket": practice.socket_path})
    assert socket.act(DEAL, 0)["code"] == "ranked_unfinished"
    give_up(game)
    assert socket.act(DEAL, 0)["seq"] == 1


def test_a_hint_asked_again_after_a_reload_is_counted_once(asha, sit):
    game = asha.start()
    assert [sit(asha, game).ask(HINT)["count"] for _ in range(2)] == [1, 1]


def test_an_action_made_while_a_socket_is_opening_is_announced_to_it(asha, connect, monkeypatch):
    game, of = act(asha.start(), DEAL), LiveGame.of

    def overtaken(row):
        live = of(row)
        for listener in list(pubsub._listeners.get(game_topic(row.pk), ())):
            listener(2)
        return live

    monkeypatch.setattr(LiveGame, "of", overtaken)
    socket = connect(asha, game["socket"])
    assert (socket.next()["seq"], socket.next()) == (1, {"type": "elsewhere", "seq": 2})
