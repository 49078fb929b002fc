"""A fresh start for a player's own statistics."""

from datetime import timedelta

from django.utils import timezone

from tests.spiderhub.accounts.helpers import guest, log_in, registered
from tests.spiderhub.casual.helpers import GAMES, casual_deal, log_of
from tests.spiderhub.matches.helpers import beat, rating_of
from tests.spiderhub.people import DEAL, RESIGN, act, give_up, post_all, win
from tests.spiderhub.site.rows import MINUTE
from tests.spiderhub.site.test_statistics import bests, counts

NOTHING = (0, 0, 0, 0)


def start_afresh(person, clock, **fields):
    clock.shift(MINUTE)
    assert person.post("/me/fresh-start/", fields)["Location"] == "/me/#statistics"
    clock.shift(MINUTE)


def test_it_can_be_made_twice_and_undone_whole(asha, clock):
    win(asha.start(suits=1, seed="a"))
    assert counts(asha) == (1, 1, 1, 1)
    start_afresh(asha, clock)
    assert (counts(asha), bests(asha)) == (NOTHING, (None, None))
    page = asha.get("/me/").text
    assert "Count all my games again" in page
    assert "Set my statistics to zero" not in page
    give_up(asha.start(suits=1, seed="b"))
    assert counts(asha) == (1, 0, 0, 0)
    start_afresh(asha, clock)
    assert counts(asha) == NOTHING
    start_afresh(asha, clock, undo="1")
    assert counts(asha) == (2, 1, 0, 1)


def test_it_changes_no_game_board_rating_tally_or_public_figure(asha, bala, clock):
    registered(asha), registered(bala, "Bala")
    asha.player.friends.add(bala.player)
    deal = win(asha.start())["deal"]["id"]
    beat(asha, bala, clock)
    clock.shift(timedelta(days=2))
    post_all()

    def seen():
        paths = ["/api/me/games", "/api/me/rivals", f"/api/deals/{deal}/leaderboard", "/api/leaderboards/all/1"]
        public = bala.get(asha.player.profile_url).context
        return [*map(asha.fetch, paths), rating_of(asha), public["overall"], public["matches"], public["streak"]]

    def matches_won():
        return asha.fetch("/api/me/statistics")["suits"]["1"]["matches"]["won"]

    before = seen()
    assert (before[-3].won, matches_won()) == (1, 1)
    start_afresh(asha, clock)
    assert (counts(asha), matches_won()) == (NOTHING, 0)
    assert seen() == before
    download = asha.get("/accounts/data/").json()
    assert download["player"]["statistics_since"]
    assert len(download["games"]) == 2


def test_a_game_counts_by_when_it_ended_and_not_by_when_it_began_or_arrived(asha, clock):
    in_progress, _daily = act(asha.start(suits=1, seed="a"), DEAL), act(asha.start(), DEAL)
    deal, offline_at = casual_deal(asha), timezone.now()
    start_afresh(asha, clock)
    asha.do(GAMES, **log_of(deal, ended_at=offline_at.isoformat()))
    assert counts(asha) == NOTHING
    act(in_progress, RESIGN)
    clock.shift(timedelta(days=2))
    assert counts(asha) == (2, 0, 0, 0)


def test_cards_that_were_seen_before_it_still_set_no_record(asha, clock):
    deal = casual_deal(asha)
    asha.do(GAMES, **log_of(deal, [DEAL]))
    start_afresh(asha, clock)
    clock.shift(60 * MINUTE)
    asha.do(GAMES, **log_of(deal))
    assert (counts(asha), bests(asha)) == ((1, 1, 0, 0), (None, None))


def test_a_guests_fresh_start_hides_nothing_of_the_account_that_it_joins(asha, bala, clock):
    win(registered(asha).start(suits=1, seed="a"))
    give_up(guest(bala).start(suits=1, seed="b"))
    start_afresh(bala, clock)
    log_in(bala)
    assert counts(asha)[:2] == (2, 1)


def test_a_visitor_is_not_made_a_guest_by_it(asha):
    assert asha.post("/me/fresh-start/").status_code in (302, 401, 403)
    assert asha.player is None
