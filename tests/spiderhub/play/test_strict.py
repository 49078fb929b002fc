from spiderhub.deals.models import Deal
from spiderhub.play import peeks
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


def test_stored_games_get_their_peeks_a_batch_at_a_time(person, monkeypatch):
    games = [act(person().start(), *[DEAL, UNDO] * count) for count in (1, 2, 3)]
    Game.objects.update(peeks=None)
    monkeypatch.setattr(peeks, "ACTIONS_AT_ONCE", 6)

    def stored():
        return [Game.objects.get(pk=game["id"]).peeks for game in games]

    assert (peeks.count_next(), stored()) == (True, [None, None, 3])
    assert (peeks.count_next(), stored()) == (True, [1, 2, 3])
    assert not peeks.count_next()


def test_an_action_made_while_a_game_is_counted_keeps_its_peek(asha, monkeypatch):
    game = act(asha.start(), DEAL, UNDO, DEAL)
    Game.objects.update(peeks=None)
    count = peeks._peeks_in
    monkeypatch.setattr(peeks, "_peeks_in", lambda *stored: act(game, UNDO) and count(*stored))
    peeks.count_next()
    assert Game.objects.get().peeks == 2


def test_a_damaged_log_does_not_stop_the_count_or_make_a_game_strict(asha):
    game = asha.start()
    act(game, *slip(game))
    LoggedAction.objects.filter(seq=0).delete()
    Game.objects.update(peeks=None)
    assert (peeks.count_next(), peeks.count_next(), Game.objects.get().strict) == (True, False, False)
