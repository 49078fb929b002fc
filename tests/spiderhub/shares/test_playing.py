"""Where a shared result's one button leads, and what it gives away."""

import re
from datetime import timedelta

import pytest

from spiderhub.deals.models import Deal
from spiderhub.shares.models import Referral
from tests.spiderhub.accounts.helpers import guest
from tests.spiderhub.casual.helpers import GAMES, casual_deal, log_of
from tests.spiderhub.pages import Page
from tests.spiderhub.people import DEAL, act, give_up, refusal, win
from tests.spiderhub.shares.helpers import befriend, code_of, meeras_link, play_through, shared


def main_button(response):
    [words] = re.findall(r'class="button primary"[^>]*>(.*?)</', response.text)
    return words


@pytest.mark.parametrize("kind", ["daily", "seed", "link"])
def test_a_visitor_gets_the_same_cards_in_one_request(asha, bala, kind):
    wanted = {
        "daily": {},
        "seed": {"suits": 1, "seed": "ours"},
        "link": {"challenge": asha.challenge(seats=200)["code"]},
    }
    game = give_up(asha.start(**wanted[kind]))
    url = shared(asha, game)
    assert main_button(bala.get(url)) == "Play the same cards"
    own = play_through(bala, url)
    assert (own["deal"]["id"], own["ranked"]) == (game["deal"]["id"], True)
    assert (main_button(bala.get(url)), play_through(bala, url)["id"]) == ("Continue", own["id"])
    assert not bala.player.friends.exists()


def test_the_text_can_be_pasted_as_a_seed(asha, bala):
    game = give_up(asha.start())
    text = asha.do(f"/api/games/{game['id']}/share")["text"]
    assert bala.start(seed=text, suits=4)["deal"]["id"] == game["deal"]["id"]
    assert Referral.objects.count() == 1


def test_the_text_can_be_pasted_as_a_challenges_seed(asha, bala):
    code = asha.challenge(seats=200)["code"]
    games = [give_up(asha.start(**which)) for which in ({}, {"challenge": code})]
    daily, link = (bala.challenge(seed=asha.do(f"/api/games/{game['id']}/share")["text"]) for game in games)
    assert (daily["deal"]["id"], link["code"]) == (games[0]["deal"]["id"], code)
    private = shared(asha, give_up(asha.start(challenge=asha.challenge(seats=2)["code"])))
    assert refusal(bala.send("/api/challenges", seed=private, suits=1)) == (409, "challenge_closed")


def closed_cards(kind, host, person, clock):
    """A game of the host's on cards that a stranger may not have, and its challenge's code."""
    if kind == "closed daily":
        game = give_up(host.start())
        clock.shift(timedelta(hours=12, seconds=1))
        return game, "no code"
    guest(host).player.friends.add(guest(friend := person(), "Friend").player)
    terms = {"two seats": {"seats": 2, "friend": "Friend"}, "race": {"race": True, "seats": 20}, "kept": {"seats": 3}}
    code = host.challenge(**terms.get(kind, {"seats": 200}))["code"]
    if kind == "race":
        host.do(f"/api/challenges/{code}/start")
        clock.shift(timedelta(seconds=5))
    game = give_up(host.start(challenge=code))
    if kind == "seats given up":
        host.do(f"/api/challenges/{code}/close")
    if kind == "kept":
        friend.start(challenge=code)
        host.player.friends.add(guest(person(), "Invited").player)
        host.do(f"/api/challenges/{code}/invite", friend="Invited")
    return game, code


@pytest.mark.parametrize("kind", ["closed daily", "two seats", "race", "seats given up", "kept"])
def test_cards_that_a_stranger_may_not_have_lead_to_todays_daily(asha, person, clock, kind):
    game, code = closed_cards(kind, asha, person, clock)
    reply, stranger = asha.do(f"/api/games/{game['id']}/share"), person()
    page, api = stranger.get(url := reply["url"]), f"/api/shares/{code_of(url)}"
    assert main_button(page) == "Play today’s daily: One suit"
    assert code not in page.text + reply["text"] + stranger.get(api).text
    assert (stranger.send(f"{api}/play").status_code, stranger.player) == (409, None)
    own = give_up(play_through(stranger, url, daily_suits=1))
    assert (own["ranked"], own["deal"]["id"] == game["deal"]["id"]) == (True, False)
    assert main_button(stranger.get(url)) == "See today’s dailies"
    assert "as a friend" in stranger.get(f"/games/{own['id']}/sender/").text


@pytest.mark.parametrize("how", ["invited", "seated", "rematch"])
def test_someone_for_whom_a_seat_is_kept_gets_the_same_cards(asha, bala, person, how):
    guest(asha).player.friends.add(guest(bala, "Bala").player)
    code = asha.challenge(seats=2, **({"friend": "Bala"} if how == "invited" else {}))["code"]
    if how != "invited":
        bala.do(f"/api/challenges/{code}/reserve")
    if how == "rematch":
        code = asha.do(f"/api/challenges/{code}/rematch")["code"]
    url = shared(asha, game := give_up(asha.start(challenge=code)))
    assert main_button(guest(person()).get(url)) == "Play today’s daily: One suit"
    assert main_button(bala.get(url)) == "Play the same cards"
    own = play_through(bala, url)
    assert (own["deal"]["id"], own["ranked"]) == (game["deal"]["id"], True)


def test_one_suit_is_offered_only_to_someone_who_has_never_played(asha, bala, person):
    url = shared(asha, give_up(asha.start(suits=2, daily="today")))
    give_up(bala.start(suits=1, seed="before"))
    assert ["begin with one suit" in each.get(url).text for each in (person(), guest(person()), bala)] == [1, 1, 0]
    assert refusal(bala.send(f"/api/shares/{code_of(url)}/play", daily_suits=3))[0] == 400


def test_someone_who_has_played_the_cards_sees_how_they_compare(asha, bala, person):
    line = Deal.objects.get(pk=(game := guest(asha, "Meera").start())["deal"]["id"]).line
    url = shared(asha, act(game, *line[:40], ["resign"]))
    ways = {"You beat Meera": win, "Meera beat you": give_up, "You drew": lambda own: act(own, *line[:40], ["resign"])}
    for verdict, play in ways.items():
        own = play((rival := person()).start())
        page = Page(rival.get(url))
        assert verdict in " ".join(page.text.split())
        assert (compare := f"/games/{own['id']}/compare/{game['id']}/") in page.links
        assert rival.get(compare).status_code == 200
    assert game["id"] not in bala.get(url).text


def test_a_result_says_who_did_better_until_the_two_are_friends_and_the_tally_does(asha, bala):
    url = meeras_link(asha)
    part = f"/games/{win(play_through(bala, url))['id']}/sender/"
    assert "You beat" in bala.get(part).text
    befriend(bala, url)
    assert bala.get(part).text.strip() == ""


def test_access_as_the_player_a_friend_a_former_friend_and_a_stranger(person):
    people = {name: guest(person(), name) for name in ("Player", "Friend", "Former", "Stranger")} | {"": person()}
    player = people["Player"]
    player.player.friends.add(people["Friend"].player, people["Former"].player)
    player.post("/friends/remove/", {"friend": "Former"})
    challenge = player.challenge(seats=2, friend="Friend")
    sealed = [win(player.start()), win(player.start(challenge=challenge["code"]))]
    urls = [shared(player, game) for game in sealed]
    secrets = [
        challenge["code"],
        *Deal.objects.values_list("key", flat=True),
        Deal.objects.get(private=True, games__isnull=False).seed,
    ]
    unsent = player.do(GAMES, **log_of(deal := casual_deal(player)))["game"]
    for name, asker in people.items():
        allowed = 200 if asker is player else 403
        seen = "".join(asker.get(path).text for url in urls for path in (url, f"/api/shares/{code_of(url)}"))
        assert not re.search(r"""["'][A2-9TJQK]S["']""", seen), name
        assert [secret for secret in secrets if secret in seen] == [], name
        assert (unsent in seen, asker.get(f"/s/{unsent}/").status_code) == (False, 404), name
        assert asker.get(f"/games/{unsent}/sender/").status_code == allowed, name
        assert asker.send(f"/api/games/{sealed[0]['id']}/share").status_code == allowed, name
        plays = asker.send(f"/api/shares/{code_of(urls[1])}/play")
        assert plays.status_code == (200 if name in ("Player", "Friend") else 409), name
        if asker is not player:
            assert asker.send(f"/api/games/{unsent}/share").status_code == 403, name
            assert asker.post(f"{urls[0]}revoke/").status_code == 403, name
            own = asker.do(GAMES, **log_of(deal, [DEAL]))["game"]
            assert refusal(asker.get(f"/api/games/{own}/compare/{unsent}")) == (404, "not_found"), name
