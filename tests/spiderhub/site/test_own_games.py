from spiderhub.play.models import Game
from spiderhub.site import api
from tests.spiderhub.casual.helpers import casual_deal, log_of
from tests.spiderhub.people import DEAL, NOON, RESIGN, UNDO, act, give_up, refusal, win

GAMES = "/api/me/games"


def test_a_visitor_has_no_games(asha):
    assert asha.fetch(GAMES) == {"games": [], "next": None}


def test_every_game_of_ones_own_is_listed_newest_first(asha, bala, clock):
    casual = asha.do("/api/casual/games", **log_of(casual_deal(asha)))["game"]
    won, playing = win(asha.start()), asha.start(challenge=asha.challenge()["code"])
    bala.start()
    games = asha.fetch(GAMES)["games"]
    assert [game["id"] for game in games] == [playing["id"], won["id"], casual]
    assert [(game["status"], game["ended_at"] is None) for game in games[:2]] == [("playing", True), ("won", False)]
    assert games[0].items() >= playing.items()


def test_pages_miss_and_repeat_nothing_when_games_start_together_or_meanwhile(asha, monkeypatch):
    monkeypatch.setattr(api, "GAMES_A_PAGE", 2)
    made = [give_up(asha.start())["id"] for _ in range(4)]
    Game.objects.update(created_at=NOON)
    first = asha.fetch(GAMES)
    asha.start()
    second = asha.fetch(first["next"])
    assert [game["id"] for game in first["games"] + second["games"]] == sorted(made, reverse=True)
    assert second["next"] is None


def test_a_page_follows_only_from_ones_own_game(asha, bala, person):
    theirs = bala.start()["id"]
    asha.start()
    for asker, before in ((asha, theirs), (person(), theirs), (asha, "nothing"), (asha, "%00")):
        assert refusal(asker.get(f"{GAMES}?before={before}")) == (404, "not_found")


def test_the_strict_record_leaves_out_a_game_with_a_peek_or_a_hint(asha):
    win(asha.start())
    give_up(asha.start(suits=1, seed="lost"))
    act(asha.start(suits=1, seed="peeked"), DEAL, UNDO, RESIGN)
    Game.objects.filter(pk=win(asha.start(suits=1, seed="hinted"))["id"]).update(hints=1)
    record = asha.fetch("/api/me/statistics")["suits"]["1"]
    assert [record[name] for name in ("played", "won", "strict_played", "strict_won")] == [4, 2, 2, 1]
