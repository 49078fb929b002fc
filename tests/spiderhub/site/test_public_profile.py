from datetime import timedelta

from spiderhub.accounts.house_bots import house_bot
from spiderhub.accounts.models import Player
from spiderhub.moderation.strikes import set_struck
from spiderhub.play import sealing
from spiderhub.site.templatetags.players import player_name
from tests.spiderhub.accounts.helpers import MARKUP, ban, bot, guest, queries, registered
from tests.spiderhub.casual.helpers import casual_deal, log_of
from tests.spiderhub.matches.helpers import own, pair, play
from tests.spiderhub.people import DEAL, RESIGN, UNDO, act, give_up, post_all, win


def listed(viewer, owner):
    """The ids of the games on the page, each of which the viewer may watch."""
    games = list(viewer.get(owner.player.profile_url).context["history"])
    assert not any(sealing.is_sealed(game.deal, viewer.player) for game in games)
    return {game.pk for game in games}


def two_days_pass(clock):
    clock.shift(timedelta(days=2))
    post_all()


def test_a_daily_is_listed_and_counted_only_once_it_is_unsealed(asha, bala, clock):
    won, peeked = win(asha.start()), act(asha.start(suits=2, daily="today"), DEAL, UNDO, RESIGN)
    for _ in range(2):
        page = bala.get(asha.player.profile_url)
        assert (listed(bala, asha), page.context["overall"].played, won["id"] in page.text) == (set(), 0, False)
        # Past midnight, and within the two hours that an unfinished daily is given.
        clock.shift(timedelta(hours=13))
        post_all()
    assert listed(bala, asha) == {won["id"], peeked["id"]}
    record = bala.get(asha.player.profile_url).context["overall"]
    assert (record.played, record.won, record.strict_played, record.strict_won) == (2, 1, 1, 1)


def test_casual_practice_struck_and_untouched_games_never_show(asha, bala, clock):
    asha.do("/api/casual/games", **log_of(casual_deal(asha)))
    set_struck([give_up(asha.start())["id"]], True)
    win(asha.start())
    asha.start(suits=2, daily="today")
    two_days_pass(clock)
    for viewer in (asha, bala):
        assert (listed(viewer, asha), viewer.get(asha.player.profile_url).context["overall"].played) == (set(), 0)


def test_a_game_among_friends_is_listed_only_for_those_who_played_it_too(asha, bala, person):
    code = asha.challenge(seats=3)["code"]
    entered, seeded = give_up(asha.start(challenge=code)), give_up(asha.start(suits=1, seed="our secret"))
    give_up(bala.start(challenge=code))
    unfinished = bala.start(suits=1, seed="our secret")
    assert listed(bala, asha) == set()
    give_up(unfinished)
    asha.do(f"/api/challenges/{code}/close")
    assert listed(bala, asha) == {entered["id"], seeded["id"]}
    assert listed(guest(person()), asha) == listed(person(), asha) == listed(asha, asha) == set()


def test_a_private_profile_is_unlinked_and_shows_only_to_its_player(asha, bala):
    path = registered(asha).player.profile_url
    assert path in player_name(asha.player)
    asha.post("/accounts/privacy/", {"profile": "private"})
    hidden = bala.get(path)
    assert (hidden.status_code, "Asha" in hidden.text, "href" in player_name(asha.player)) == (404, False, False)
    assert "only you can see" in asha.get(path).text
    asha.post("/accounts/privacy/", {"profile": "public"})
    assert "Asha" in bala.get(path).text


def test_the_address_holds_no_name_outlasts_a_rename_and_cannot_be_guessed(asha, bala, person):
    path, other = registered(asha).player.profile_url, guest(bala).player
    asha.post("/accounts/", {"username": "आशा"})
    assert "आशा" in person().get(path).text
    assert "asha" not in path.lower()
    for code in (asha.player.profile_code[:10] + other.profile_code[10:], other.pk, "asha", "%00", "z" * 23, "z" * 99):
        assert person().get(f"/players/{code}/", follow=True).status_code == 404


def test_a_banned_player_and_a_house_bot_have_no_profile(asha, bala):
    ban(banned := guest(asha).player)
    for player in (Player.objects.get(pk=banned.pk), house_bot(1)):
        assert (player.profile_url, bala.get(f"/players/{player.profile_code}/").status_code) == (None, 404)


def test_a_name_stays_text_and_a_bot_is_labelled(asha, bala):
    bot(asha)
    guest(bala, MARKUP)
    for shown in (player_name, lambda player: asha.get(player.profile_url).text):
        assert ("bot-label" in shown(asha.player), "bot-label" in shown(bala.player)) == (True, False)
        assert MARKUP not in shown(bala.player)


def test_more_games_cost_no_more_queries(asha, bala, clock):
    counts = []
    for suit_counts in ([1], [1, 2]):
        for suits in suit_counts:
            give_up(asha.start(suits=suits, daily="today"))
        two_days_pass(clock)
        counts.append(queries(bala, asha.player.profile_url))
    assert counts[0] == counts[1]


def test_a_match_is_listed_with_its_result_once_both_games_have_ended(asha, bala, person, clock):
    match, stranger = pair(asha, bala, clock), person()
    game = play(asha, match, 15)
    assert match["code"] not in stranger.get(asha.player.profile_url).text
    play(bala, match, 1)
    change = own(asha, match)["rating_change"]
    assert listed(stranger, asha) == {game["id"]}
    page = stranger.get(asha.player.profile_url).text
    assert all(part in page for part in ("Match won", f"+{change}", "provisional"))
    assert "Match lost" in stranger.get(bala.player.profile_url).text
    assert [len(asha.get(f"/me/?way={way}").context["history"]) for way in ("match", "friends")] == [1, 0]
