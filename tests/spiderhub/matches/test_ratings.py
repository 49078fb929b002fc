"""Each match counts once, whatever becomes of its players."""

from datetime import timedelta

import pytest
from django.db.models import F

from spiderhub.accounts.guests import make_guest
from spiderhub.matches import feeding, ratings, skill
from spiderhub.matches.models import Match, Rating, RatingTally, Side
from spiderhub.matches.skill import Skill
from spiderhub.moderation.strikes import set_struck
from spiderhub.play.models import Game
from spiderhub.players.deleting import delete_player
from spiderhub.players.editing import amend
from spiderhub.players.merging import merge
from tests.spiderhub.matches.helpers import ask, beat, give_rating, own, pair, play, rating_of, read
from tests.spiderhub.people import RESIGN, act, differences, refusal
from tests.spiderhub.threads import at_once

SETTLED = Skill(1500, 80)


@pytest.fixture
def settling_at_once(monkeypatch):
    monkeypatch.setattr(skill, "SETTLED_SIGMA", skill.START_SIGMA - 1)


def test_a_draw_moves_a_rating_toward_its_rivals():
    assert SETTLED.after(Skill(1300, 80), 0.5).mu < 1500 < SETTLED.after(Skill(1700, 80), 0.5).mu


def test_a_provisional_rival_does_not_move_a_settled_rating_but_is_moved_by_it():
    assert SETTLED.after(Skill(), 0) == SETTLED.after(Skill(), 1) == SETTLED
    assert Skill().after(SETTLED, 1).mu > 1600


def test_a_rating_settles_in_about_a_dozen_close_matches_and_stays_settled():
    history = [Skill()]
    for number in range(200):
        history.append(history[-1].after(skill.of_bot(2, 2), number % 2))
    assert 8 <= sum(each.provisional for each in history) <= 14
    assert abs(history[-1].mu - history[-2].mu) > 8


@pytest.mark.django_db(transaction=True)
def test_readers_and_sweeps_at_once_count_a_match_once(asha, bala, clock):
    match = beat(asha, bala, clock)
    assert differences() == []
    at_once([lambda: read(asha, match), lambda: rating_of(bala), *[lambda: ratings.catch_up(Side.objects.all())] * 2])
    assert (list(Rating.objects.values_list("matches", flat=True)), differences()) == ([1, 1], [])


def test_a_later_strike_moves_places_and_no_rating(asha, bala, clock):
    match = beat(asha, bala, clock)
    before, game = rating_of(asha), own(asha, match)["game"]
    for struck in (True, False):
        set_struck([game], struck)
        assert (own(bala, match)["place"], rating_of(asha), differences()) == (1 if struck else 2, before, [])


def test_a_game_that_is_struck_before_the_finish_loses(asha, bala, clock):
    match = pair(asha, bala, clock)
    set_struck([(game := play(asha, match, 15))["id"]], True)
    play(bala, match, 1)
    set_struck([game["id"]], False)
    assert (rating_of(bala)["rating"] > 1500 > rating_of(asha)["rating"], differences()) == (True, [])


@pytest.mark.parametrize("when", ["in play", "decided", "counted"])
@pytest.mark.parametrize("ahead", [True, False])
def test_deleting_an_account_leaves_its_rivals_match_as_it_stood(asha, bala, clock, settling_at_once, when, ahead):
    match = pair(asha, bala, clock)
    play(bala, match, 15 if ahead else 1, resign=when != "in play")
    game = play(asha, match, 1 if ahead else 15, resign=when != "in play")
    if when == "counted":
        read(asha, match)
    delete_player(bala.player)
    if when == "in play":
        assert (read(asha, match)["open"], len(read(asha, match)["entries"])) == (True, 2)
        act(game, RESIGN)
    assert [entry["former"] for entry in read(asha, match)["entries"]] == [ahead, not ahead]
    board = asha.fetch("/api/ratings/1")
    assert (board["total"], board["you"]["matches"], board["you"]["rating"] < 1500) == (1, 1, ahead)
    assert differences() == []


def test_deleting_an_account_before_arriving_voids_the_match_and_a_wait_ends_with_it(asha, bala, person, clock):
    match = pair(asha, bala, clock)
    delete_player(bala.player)
    play(asha, match, 15)
    assert read(asha, match)["unrated"] == "absent"
    lobby = ask(asha)
    delete_player(asha.player)
    assert (ask(person())["code"] != lobby["code"], differences()) == (True, [])


def test_a_guests_rating_goes_on_where_the_player_has_none(asha, bala, person, clock, settling_at_once):
    beat(asha, bala, clock)
    match, heir = pair(asha, bala, clock), person()
    game = play(asha, match, 15, resign=False)
    heir.do(f"/api/challenges/{ask(heir)['code']}/leave")
    merge(heir.player, asha.player)
    act(game, RESIGN), play(bala, match, 1)
    assert (own(heir, match)["rating_change"] > 0, rating_of(heir)["matches"], rating_of(heir)["rank"]) == (True, 2, 1)
    assert differences() == []


def test_logging_in_while_ahead_cannot_give_the_win_to_another_rating(asha, bala, person, clock, settling_at_once):
    heir = person()
    beat(bala, heir, clock)
    before = rating_of(heir)["rating"]
    beat(asha, person(), clock), rating_of(asha)
    match = pair(asha, bala, clock)
    game = play(asha, match, 15, resign=False)
    merge(heir.player, asha.player)
    act(game, RESIGN), play(bala, match, 1)
    assert (own(heir, match)["result"], rating_of(heir)["rating"], rating_of(heir)["matches"]) == ("won", before, 1)
    assert (own(bala, match)["rating_change"] < 0, differences()) == (True, [])


def test_a_guest_who_is_merged_into_their_own_rival_voids_the_match(asha, bala, clock):
    match = pair(asha, bala, clock)
    play(asha, match, 1, resign=False), play(bala, match, 15)
    merge(bala.player, asha.player)
    assert (read(bala, match)["void"], rating_of(bala), differences()) == (True, None, [])


def test_a_ban_takes_a_rating_off_the_board_until_it_is_lifted(asha, bala, clock, settling_at_once):
    read(bala, beat(asha, bala, clock))
    player = asha.player
    for active in (False, True):
        amend(player, is_active=active)
        assert (rating_of(bala)["rank"], differences()) == (1 + active, [])


@pytest.mark.parametrize(
    ("damage", "finding"),
    [
        (lambda: Rating.objects.update(mu=F("mu") + 9), "mu is"),
        (lambda: Rating.objects.update(matches=2), "matches is 2"),
        (lambda: Side.objects.update(due=True), "does not count once"),
        (lambda: Side.objects.update(number=None), "does not count once"),
        (lambda: Side.objects.update(mu_before=1400), "does not follow on"),
        (lambda: Side.objects.update(score=1 - F("score")), "scores do not follow"),
        (lambda: Match.objects.update(unrated="same_address"), "it counts in rating"),
        (lambda: RatingTally.objects.update(count=2), "counts that ranks come from"),
    ],
)
def test_the_audit_finds(asha, bala, clock, settling_at_once, damage, finding):
    read(asha, beat(asha, bala, clock))
    damage()
    assert finding in " ".join(differences())


def test_a_board_lists_settled_people_in_pages_and_equals_share_a_rank(asha, monkeypatch):
    monkeypatch.setattr("spiderhub.matches.boards.PAGE", 2)
    monkeypatch.setattr("spiderhub.leaderboards.paging.PAGE", 2)
    asha.start()
    give_rating(asha.player, 1600)
    for mu, sigma, suits in [(1700, 80, 1), (1600, 80, 1), (1600, 80, 1), (1400, 80, 1), (1900, 200, 1), (1800, 80, 2)]:
        give_rating(other := make_guest(), mu, sigma, suits)
        if mu != 1700:
            asha.player.friends.add(other)
    (program := make_guest()).is_bot = True
    give_rating(program, 2000)

    def ranks(path):
        page = asha.fetch(path)
        return [(row["rank"], row["rating"]) for row in page["entries"]] + (ranks(page["next"]) if page["next"] else [])

    assert ranks("/api/ratings/1") == [(1, 1700), (2, 1600), (2, 1600), (2, 1600), (5, 1400)]
    assert ranks("/api/ratings/1?friends=1") == [(1, 1600), (1, 1600), (1, 1600), (4, 1400)]
    assert (ranks("/api/ratings/1?bots=1"), ranks("/api/ratings/1?from=6")) == ([(1, 2000)], [])
    assert (rating_of(asha)["rank"], rating_of(asha, 2)) == (2, None)
    assert refusal(asha.get("/api/ratings/3")) == (404, "not_found")


@pytest.mark.parametrize(("wins", "losses", "fed"), [(5, 0, True), (4, 0, False), (5, 2, False)])
def test_a_rating_that_one_loser_feeds_is_noticed(asha, bala, clock, monkeypatch, wins, losses, fed):
    monkeypatch.setattr(skill, "NEAR", 2000)
    for winner, loser in [(bala, asha)] * losses + [(asha, bala)] * wins:
        match = beat(winner, loser, clock)
        clock.shift(timedelta(hours=9))
    found = list(feeding.fed_ratings(Game.objects.filter(deal=match["deal"]["id"]).with_deal()))
    assert [(game.player, evidence[:12]) for game, evidence in found] == [(asha.player, "5 of their 5")] * fed
