"""Two games on one deal, as JSON and as a page."""

import re
from datetime import timedelta
from html import unescape

import pytest
from django.utils.html import strip_tags

from spiderhub.accounts.models import Player
from spiderhub.challenges.models import Challenge
from spiderhub.core import process_pools
from spiderhub.play import replays
from spiderhub.play.models import Game
from spiderhub.players import merging
from spiderhub.shares.models import Share
from tests.spiderhub.accounts.helpers import guest, registered
from tests.spiderhub.casual.helpers import GAMES, casual_deal, log_of
from tests.spiderhub.matches.helpers import let_bots_play
from tests.spiderhub.people import DEAL, RESIGN, UNDO, act, give_up, refusal, win, winning_line

SEED = {"suits": 1, "seed": "compared"}


def api(own, other):
    return f"/api/games/{own['id']}/compare/{other['id']}"


def page(own, other):
    return f"/games/{own['id']}/compare/{other['id']}/"


def heading(asker, own, other):
    return unescape(strip_tags(re.search("<h1>(.*?)</h1>", asker.get(page(own, other)).text, re.DOTALL)[1])).strip()


def answers(asker, own, other):
    """The statuses of the route and of the page."""
    return {asker.get(address(own, other)).status_code for address in (api, page)}


def result_of(game):
    return list(Game.objects.values_list("moves", "runs", "turned").get(pk=game["id"]))


@pytest.fixture
def meera(person):
    return guest(person(), "Meera")


def test_progress_is_given_at_once_and_where_the_games_parted_once_the_deal_closes(asha, meera, clock):
    theirs = win(meera.start())
    own = act(asha.start(), *winning_line(theirs)[:20], UNDO, UNDO, RESIGN)
    sealed = asha.fetch(api(own, theirs))
    assert (set(sealed), sealed["parted_at"]) == ({"progress", "parted_at"}, None)
    for points, game in zip(sealed["progress"], (own, theirs), strict=True):
        assert (points[0], points[-1]) == ([0, 0, 0], result_of(game))
        assert points == sorted(points)
        assert len(points) > 2
    html = asha.get(page(own, theirs)).text
    assert "when this deal closes, on 26 December at 02:00" in html
    assert ("data-table" in html, "/replay" in html) == (False, False)

    clock.shift(timedelta(days=1))
    assert asha.fetch(api(own, theirs)) == sealed | {"parted_at": 20}
    assert meera.fetch(api(theirs, own)) == {"progress": sealed["progress"][::-1], "parted_at": 20}
    assert asha.get(page(own, theirs)).text.count("data-table") == 2
    assert heading(asha, own, theirs) == "Meera beat you"


def test_the_page_says_who_won(asha, meera, person):
    theirs, own = give_up(meera.start(**SEED)), win(asha.start(**SEED))
    assert heading(asha, own, theirs) == "You beat Meera"
    assert heading(asha, own, win(guest(person(), "Ravi").start(**SEED))) == "You drew with Ravi"


def test_the_winners_of_a_race_go_by_their_time(asha, meera):
    code = asha.challenge(seats=2)["code"]
    own, theirs = (player.start(challenge=code) for player in (asha, meera))
    Challenge.objects.filter(pk=code).update(race=True, starts_at=Challenge.objects.get(pk=code).created_at)
    act(own, DEAL, UNDO, *winning_line(own))
    act(theirs, *winning_line(own)[:-1])
    Game.objects.filter(pk=theirs["id"]).update(elapsed_ms=600_000)
    act(theirs, winning_line(own)[-1])
    assert result_of(theirs) < result_of(own)
    assert heading(asha, own, theirs) == "You beat Meera"


def test_a_daily_goes_by_its_games_as_the_tally_does_though_a_challenge_on_it_closed_early(asha, meera, clock):
    line = winning_line(theirs := meera.start())
    act(theirs, *line[:15], RESIGN)
    code = meera.challenge(game=theirs["id"], same_cards=True, hours=1)["code"]
    own = act(asha.start(challenge=code), *line[:1])
    clock.shift(timedelta(hours=2))
    act(own, *line[1:])
    assert [entry["you"] for entry in asha.fetch(f"/api/challenges/{code}")["entries"]] == [False, True]
    assert heading(asha, own, theirs) == "You beat Meera"


def test_an_entry_that_a_login_made_practice_is_still_compared_by_those_who_met_it(asha, meera, person):
    account, stranger = registered(person(), "Ravi"), person()
    give_up(account.start(**SEED))
    code = asha.challenge(**SEED)["code"]
    own, theirs = give_up(asha.start(challenge=code)), win(meera.start(challenge=code))
    merging.merge(account.player, meera.player)
    assert not Game.objects.get(pk=theirs["id"]).ranked
    assert heading(asha, own, theirs) == "Ravi beat you"
    assert "counts in no tally" not in asha.get(page(own, theirs)).text
    assert answers(stranger, give_up(stranger.start(**SEED)), theirs) == {404}


def test_a_house_bots_result_is_not_given_away_while_its_race_shows_it_playing(asha, meera, clock, monkeypatch):
    code = asha.challenge(race=True)["code"]
    meera.do(f"/api/challenges/{code}/join")
    asha.do(f"/api/challenges/{code}/bot", level=1)
    asha.do(f"/api/challenges/{code}/start")
    let_bots_play(monkeypatch, None)
    clock.shift(timedelta(seconds=15))
    act(meera.start(challenge=code), DEAL)
    own, bots = give_up(asha.start(challenge=code)), Game.objects.get(player__house_level=1)
    assert bots.has_ended
    for game in (own, give_up(asha.start(game=own["id"], at=0))):
        assert refusal(asha.get(api(game, {"id": bots.pk}))) == (409, "not_ended")
    clock.shift(timedelta(hours=2))
    assert answers(asha, own, {"id": bots.pk}) == {200}


def test_only_the_first_games_player_is_answered(asha, meera, person):
    own, theirs = give_up(asha.start(**SEED)), give_up(meera.start(**SEED))
    stranger = person()
    give_up(stranger.start(**SEED))
    for change in (asha.player.friends.add, asha.player.friends.remove):
        change(meera.player)
        assert answers(asha, own, theirs) == {200}
        for asker in (meera, stranger, person()):
            assert answers(asker, own, theirs) == {403}


def test_both_games_must_have_ended(asha, meera):
    own, theirs = act(asha.start(), DEAL), give_up(meera.start())
    assert refusal(asha.get(api(own, theirs))) == refusal(meera.get(api(theirs, own))) == (409, "not_ended")
    assert answers(asha, own, theirs) == answers(meera, theirs, own) == {409}


def test_the_other_game_is_ranked_or_shared_and_on_the_same_deal(asha, meera):
    own, theirs = give_up(asha.start(**SEED)), give_up(meera.start(**SEED))
    practice, elsewhere = give_up(meera.start(**SEED)), give_up(meera.start())
    unfinished_practice = meera.start(**SEED)
    for other in (practice, unfinished_practice, elsewhere, {"id": "a" * 16}, {"id": "%00"}):
        assert answers(asha, own, other) == {404}
    Share.objects.create(game_id=practice["id"])
    assert answers(asha, own, practice) == answers(meera, practice, own) == {200}
    assert "A practice game counts in no tally." in asha.get(page(own, practice)).text
    assert answers(asha, own, theirs) == {200}


def test_a_casual_game_is_compared_only_while_it_is_shared(asha, meera):
    deal = casual_deal(asha)
    own, theirs = ({"id": player.do(GAMES, **log_of(deal))["game"]} for player in (asha, meera))
    assert answers(asha, own, theirs) == {404}
    share = Share.objects.create(game_id=theirs["id"])
    assert asha.fetch(api(own, theirs))["parted_at"] == len(deal.line)
    assert "unchecked" in asha.get(page(own, theirs)).text
    assert answers(meera, theirs, own) == {404}
    share.delete()
    assert answers(asha, own, theirs) == {404}


def test_a_struck_game_beats_nobody_and_a_banned_player_is_not_named(asha, meera):
    own, theirs = give_up(asha.start(**SEED)), win(meera.start(**SEED))
    Game.objects.filter(pk=theirs["id"]).update(struck=True)
    assert heading(asha, own, theirs) == "You and Meera"
    Game.objects.update(struck=False)
    Player.objects.filter(pk=meera.player.pk).update(is_active=False)
    assert heading(asha, own, theirs) == "You and a former player"
    assert "Meera" not in asha.get(page(own, theirs)).text


def test_a_seed_stays_sealed_to_someone_whose_ranked_game_is_unfinished(asha, meera):
    """A login can leave a player with an ended practice game beside it."""
    theirs, practice = win(meera.start(**SEED)), give_up(asha.start(**SEED))
    Game.objects.filter(pk=practice["id"]).update(ranked=False)
    Game.objects.create(player=asha.player, deal_id=theirs["deal"]["id"], ranked=True)
    assert asha.fetch(api(practice, theirs))["parted_at"] is None
    assert "once your own ranked game" in asha.get(page(practice, theirs)).text


def test_a_long_game_waits_for_its_turn(asha, meera, monkeypatch):
    own, theirs, turns = give_up(asha.start(**SEED)), win(meera.start(**SEED)), []
    take = process_pools.REPLAY_QUEUE.turn
    monkeypatch.setattr(process_pools.REPLAY_QUEUE, "turn", lambda asker: turns.append(asker) or take(asker))
    usual = asha.fetch(api(own, theirs))
    monkeypatch.setattr(replays, "LONG_GAME", 10)
    assert (asha.fetch(api(own, theirs)), len(turns)) == (usual, 1)
