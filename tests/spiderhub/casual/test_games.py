from dataclasses import replace
from datetime import timedelta
from functools import partial

import pytest
from django.utils import timezone

from game.records import verify
from spiderhub.accounts.models import Player
from spiderhub.casual import receiving
from spiderhub.casual.models import Receipt
from spiderhub.core import limits
from spiderhub.deals.models import Deal
from spiderhub.leaderboards.models import Entry
from spiderhub.play import reviews
from spiderhub.play.models import Game, LoggedAction
from spiderhub.players import deleting, exporting, leaving, merging, pruning
from tests.spiderhub.casual.helpers import GAMES, HINTS, casual_deal, log_of
from tests.spiderhub.people import DEAL, NOON, RESIGN, UNDO, differences, post_all, refusal
from tests.spiderhub.threads import at_once, tabs


@pytest.fixture
def deal(asha):
    return casual_deal(asha)


def test_a_win_is_stored_packed_and_unranked_with_its_record_and_review(asha, deal):
    ended_at = NOON - timedelta(days=3)
    reply = asha.do(GAMES, **log_of(deal, ended_at=ended_at.isoformat(), hints=2))
    game = asha.player.games.get()
    assert reply == {"game": game.pk, "status": "won", "score": 1300 - deal.par}
    assert (game.ranked, game.packed, game.hints, game.ended_at) == (False, True, 2, ended_at)
    assert game.ended_at - game.started_at == timedelta(seconds=len(deal.line) - 1)
    assert verify(asha.get(f"/api/games/{game.pk}/record").content.decode()).score == reply["score"]
    asha.fetch(f"/api/games/{game.pk}/review")
    reviews.queue.work_on_next()
    assert asha.fetch(f"/api/games/{game.pk}/review")["status"] == "ready"
    post_all()
    assert (differences(), Entry.objects.count(), LoggedAction.objects.count()) == ([], 0, 0)


@pytest.mark.parametrize(("actions", "seq"), [([], 1), ([DEAL, UNDO], 3), ([DEAL, RESIGN], 2)])
def test_a_log_that_stops_short_is_resigned(asha, deal, actions, seq):
    assert asha.do(GAMES, **log_of(deal, actions))["status"] == "resigned"
    assert (Game.objects.get().seq, differences()) == (seq, [])


@pytest.mark.parametrize(
    ("change", "code"),
    [
        ({"actions": [DEAL, ["move", 0, 0, 1]]}, "bad_log"),
        ({"actions": [DEAL, ["fly"]]}, "bad_log"),
        ({"actions": [RESIGN, DEAL]}, "bad_log"),
        ({"actions": [DEAL, ["move", True, 1, 1]]}, "malformed"),
        ({"actions": [DEAL] * 10_002}, "malformed"),
        ({"times_ms": [0]}, "bad_log"),
        ({"times_ms": [5, 4]}, "bad_log"),
        ({"times_ms": [-1, 4]}, "malformed"),
        ({"id": "short"}, "malformed"),
        ({"id": "a" * 33}, "malformed"),
        ({"id": "a" * 16 + "\n"}, "malformed"),
        ({"ended_at": "soon"}, "malformed"),
        ({"hints": -1}, "malformed"),
        ({"deal": "\0"}, "not_found"),
    ],
    ids=lambda value: str(value)[:40],
)
def test_a_bad_game_is_refused_and_makes_no_guest(asha, deal, change, code):
    assert refusal(asha.send(GAMES, **log_of(deal, [DEAL, DEAL]) | change))[1] == code
    assert not Player.objects.exists()


@pytest.mark.parametrize("ended_at", ["0001-01-01T00:00:00+14:00", "1970-01-01T00:00:00", "9999-12-31T23:59:59-12:00"])
def test_a_clock_that_is_far_out_does_not_lose_the_game(asha, deal, ended_at):
    asha.do(GAMES, **log_of(deal, [DEAL, DEAL], ended_at=ended_at, times_ms=[0.5, 1e30], hints=10**15))
    game = Game.objects.get()
    assert NOON <= game.ended_at <= timezone.now()
    assert (game.elapsed_ms, game.hints, differences()) == (receiving.LONGEST_CLOCK_MS, 3, [])


def test_an_id_is_stored_once_for_each_player(asha, bala, deal):
    sent = log_of(deal)
    first = asha.do(GAMES, **sent)
    assert asha.do(GAMES, **sent) == asha.do(GAMES, **log_of(deal, [DEAL], id=sent["id"])) == first
    assert bala.do(GAMES, **sent)["game"] != first["game"]
    assert (asha.player.games.count(), bala.player.games.count()) == (1, 1)


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("visitor", [False, True])
def test_a_game_that_is_sent_from_several_tabs_at_once_is_stored_once(asha, person, deal, visitor):
    if not visitor:
        asha.start()
    browser, sent = tabs(asha, person, 4), log_of(deal)
    for tab in browser:
        tab.cookies["csrftoken"] = "c" * 32
    replies = at_once([partial(tab.do, GAMES, **sent) for tab in browser])
    assert {reply["game"] for reply in replies} == {deal.games.get().pk}
    assert {tab.player for tab in browser} == {Player.objects.get()}


def send_and_lose_the_reply(person, sent):
    person.cookies["csrftoken"] = "c" * 32
    reply = person.do(GAMES, **sent)
    person.cookies.clear()
    person.cookies["csrftoken"] = "c" * 32
    return reply


@pytest.mark.parametrize("plays_meanwhile", [False, True])
def test_a_visitor_who_missed_the_reply_still_gets_their_game_once(asha, deal, plays_meanwhile):
    first = send_and_lose_the_reply(asha, sent := log_of(deal))
    if plays_meanwhile:
        asha.start()
    assert asha.do(GAMES, **sent) == first
    assert Game.objects.get(deal=deal).player == asha.player == Player.objects.get()


@pytest.mark.parametrize("since", [{"is_guest": False}, {"is_active": False}, {"sign_in_version": 1}, None])
def test_sending_again_is_no_way_into_a_player_who_is_in_use(asha, deal, since):
    first = send_and_lose_the_reply(asha, sent := log_of(deal))
    if since:
        Player.objects.update(**since)
    else:
        Game.objects.create(player=Player.objects.get(), deal=deal, ranked=False)
    assert asha.do(GAMES, **sent) == first
    assert (asha.player, Player.objects.count()) == (None, 1)


def test_a_visitor_whose_two_requests_cross_becomes_one_guest(asha, person, deal, monkeypatch):
    other_tab, sent, check = person(), log_of(deal), receiving.check
    asha.cookies["csrftoken"] = other_tab.cookies["csrftoken"] = "c" * 32

    def overtaken(*args):
        monkeypatch.setattr(receiving, "check", check)
        other_tab.do(GAMES, **sent)
        return check(*args)

    monkeypatch.setattr(receiving, "check", overtaken)
    assert asha.do(GAMES, **sent)["game"] == Game.objects.get().pk
    assert asha.player == other_tab.player == Player.objects.get()


@pytest.mark.parametrize("when", ["before", "during", "after"])
def test_a_game_that_is_sent_again_around_a_merge_is_kept_once(asha, operator, deal, when):
    asha.do(GAMES, **(sent := log_of(deal)))
    asha.do(GAMES, **log_of(deal, [DEAL]))
    guest = asha.player
    if when == "before":
        operator.do(GAMES, **sent)
    leaving.mark(guest, heir=operator.player)
    if when == "during":
        operator.do(GAMES, **sent)
    merging.merge(operator.player, guest)
    reply = operator.do(GAMES, **sent)
    assert operator.player.games.get(status="won").pk == reply["game"]
    assert (Game.objects.count(), differences()) == (2, [])


def test_games_are_exported_spared_by_pruning_and_deleted_with_their_player(asha, deal, clock):
    reply = asha.do(GAMES, **(sent := log_of(deal)))
    player = asha.player
    download = exporting.part_of(player, 1)
    assert download["casual_games"] == [{"game": reply["game"], "client_id": sent["id"]}]
    assert (download["games"][0]["times_ms"], download["games"][0]["deal"].casual) == (sent["times_ms"], True)
    clock.shift(timedelta(days=60))
    assert not sum(batch["guests"] for batch in pruning.batches())
    deleting.delete_player(player)
    assert (Game.objects.count(), Receipt.objects.count(), Deal.objects.count()) == (0, 0, 1)


def test_a_backlog_is_charged_by_its_actions_and_told_when_to_come_back(asha, deal, clock, monkeypatch, settings):
    settings.RATE_LIMITS = True
    monkeypatch.setattr(limits, "CASUAL_GAMES", replace(limits.CASUAL_GAMES, rate="1000/hour", reserved=""))
    asha.do(GAMES, **log_of(deal, [DEAL]))
    asha.do(GAMES, **(long := log_of(deal, [DEAL, UNDO] * 300)))
    refused = asha.send(GAMES, **(last := log_of(deal)))
    assert refusal(refused) == (429, "too_fast")
    asha.do(GAMES, **long)
    asha.start()
    clock.shift(int(refused["Retry-After"]))
    assert asha.do(GAMES, **last)["status"] == "won"


def test_hints_are_those_of_the_socket_and_make_no_guest(asha, bala, sit, deal):
    asked = asha.do(HINTS, deal=deal.pk, actions=[])
    socket = sit(bala, bala.start(deal=deal.pk))
    told = socket.ask({"type": "hint"})
    assert asked["actions"]
    assert asked == {name: told[name] for name in ("actions", "reasons", "plan")}
    assert asha.player is None


def test_an_ended_log_has_no_hint_and_an_illegal_one_is_refused(asha, deal):
    assert asha.do(HINTS, deal=deal.pk, actions=deal.line) == {"actions": [], "reasons": [], "plan": None}
    assert refusal(asha.send(HINTS, deal=deal.pk, actions=[UNDO])) == (400, "bad_log")
