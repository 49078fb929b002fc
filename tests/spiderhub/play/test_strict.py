from functools import partial

import pytest
from django.apps import apps

from spiderhub.deals.models import Deal
from spiderhub.play import packing
from spiderhub.play.migrations._logs import peeks_after
from spiderhub.play.models import Game, LoggedAction
from tests.spiderhub.people import DEAL, RESIGN, UNDO, act
from tests.spiderhub.play.lines import slip

HINT = {"type": "hint"}


def strictness(state):
    return state["peeks"], state["strict"], state["undo_peeks"], state["can_undo"]


def test_a_slip_is_undone_freely_and_a_peek_ends_strictness(asha, sit):
    game = asha.start()
    *line, undo = slip(game)
    socket, seq = sit(asha, act(game, *line)), len(line)
    assert strictness(socket.first) == (0, True, False, True)
    assert socket.act(undo, seq)["strict"]
    assert strictness(socket.act(DEAL, seq + 1)) == (0, True, True, True)
    assert strictness(socket.act(UNDO, seq + 2))[:2] == strictness(sit(asha, game).first)[:2] == (1, False)
    socket.act(RESIGN, seq + 3)
    assert asha.board(game)["you"].items() >= {"undos": 2, "peeks": 1, "strict": False}.items()


def test_a_hint_ends_strictness(asha, sit):
    socket = sit(asha, asha.start())
    socket.ask(HINT)
    assert strictness(socket.act(DEAL, 0))[:2] == (0, False)


def test_where_it_is_required_a_peek_and_a_hint_are_refused_and_play_goes_on(asha, sit):
    game = asha.start(challenge=asha.challenge()["code"])
    Deal.objects.filter(pk=game["deal"]["id"]).update(strict=True)
    line = [*slip(game), DEAL]
    socket = sit(asha, act(game, *line))
    assert (socket.first["strict_required"], *strictness(socket.first)) == (True, 0, True, True, False)
    for refused in (socket.act(UNDO, len(line)), socket.ask(HINT)):
        assert (refused["code"], refused["state"]["seq"], refused["state"]["strict"]) == ("strict", len(line), True)
    assert socket.act(RESIGN, len(line))["status"] == "resigned"

    practice = sit(asha, act(asha.start(deal=game["deal"]["id"]), DEAL))
    assert (practice.first["strict_required"], practice.act(UNDO, 1)["peeks"]) == (False, 1)


@pytest.mark.parametrize("packed", [False, True], ids=["rows", "packed"])
def test_the_migrations_count_an_old_games_peeks_up_to_any_action(asha, packed):
    game = act(asha.start(), DEAL, UNDO, DEAL, UNDO, RESIGN)
    deck = Deal.objects.get(pk=game["deal"]["id"]).deck
    if packed:
        assert packing.pack_next()
    assert [peeks_after(apps, game["id"], deck, seq, undos=9) for seq in range(6)] == [0, 0, 1, 1, 2, 2]


def test_a_damaged_log_does_not_stop_that_count_or_make_a_game_strict(asha):
    game = asha.start()
    stored = Game.objects.get(pk=act(game, *slip(game))["id"])
    count = partial(peeks_after, apps, stored.pk, stored.deal.deck, stored.seq, stored.undos)
    assert count() == 0
    LoggedAction.objects.filter(seq=0).delete()
    assert count() == stored.undos > 0
