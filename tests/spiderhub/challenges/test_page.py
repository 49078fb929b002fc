"""/c/<code>/ at each stage, as the server words it. tests/browser follows it live."""

import json

import pytest

from spiderhub.accounts.models import Player
from spiderhub.challenges.models import Seat
from spiderhub.deals.models import Deal
from tests.spiderhub.accounts.helpers import MARKUP, friend_link, guest, queries
from tests.spiderhub.pages import HINDI, Page
from tests.spiderhub.people import give_up, win


class Prose(Page):
    """A page without the JSON that it hands to its script."""

    def handle_data(self, data):
        if self.cdata_elem is None:
            super().handle_data(data)


class Seen(Prose):
    """A challenge's page as someone sees it, with what its buttons would do."""

    def __init__(self, person, challenge):
        super().__init__(response := person.get(challenge["url"]))
        self.source = response.text
        [stage] = [named for _, named in self.tags if "data-stage" in named]
        self.stage, self.unsealed = stage["data-stage"], "data-unsealed" in stage
        buttons = self.find("button")
        self.starts = [json.loads(button["data-start-game"]) for button in buttons if "data-start-game" in button]
        paths = [button.get("data-go") or button.get("data-do") for button in buttons]
        self.posts = [path.removeprefix("/api/challenges/") for path in paths if path]
        self.offers = [path.rpartition("/")[2] for path in self.posts]

    def preview(self, name):
        return self.find("meta", property=f"og:{name}")[0]["content"]


def post(person, challenge, action):
    return person.do(f"/api/challenges/{challenge['code']}/{action}")


def enter(person, challenge):
    return person.start(challenge=challenge["code"])


@pytest.fixture
def host(asha):
    return guest(asha, "Asha")


def test_a_preview_names_the_host_and_takes_no_seat_and_makes_no_guest(host, bala):
    challenge = host.challenge(suits=2, seats=2)
    page = Seen(bala, challenge)
    assert page.preview("title") == "Asha challenges you to Spider Solitaire"
    assert page.preview("description").startswith("Two suits · Everyone gets the same cards")
    assert page.preview("url") == f"http://testserver{challenge['url']}"
    assert page.preview("image").startswith("http://testserver/pictures/en/c/")
    assert bala.head(challenge["url"]).status_code == 200
    assert (Player.objects.count(), Seat.objects.count(), "sessionid" in bala.cookies) == (1, 1, False)


def test_a_visitor_is_offered_the_game_and_the_result_to_beat(host, bala):
    challenge = host.challenge()
    win(enter(host, challenge))
    page, moves = Seen(bala, challenge), challenge["deal"]["par"]
    assert (page.stage, page.starts, page.offers) == ("invited", [{"challenge": challenge["code"]}], [])
    assert f"The result to beat: Won in {moves} moves." in page.preview("description")


@pytest.mark.parametrize(("seats", "warned"), [(10, True), (11, False)])
def test_a_visitor_is_told_when_playing_makes_friends(host, bala, seats, warned):
    assert ("become your friends" in Seen(bala, host.challenge(seats=seats)).text) == warned


def test_a_code_works_in_capitals_and_without_its_slash(host, bala):
    assert bala.get(f"/c/{host.challenge()['code'].upper()}", follow=True).status_code == 200


def test_only_the_host_is_offered_the_free_seats_and_only_while_there_are_any(host, bala):
    challenge = host.challenge()
    game = enter(bala, challenge)
    assert (Seen(host, challenge).stage, Seen(host, challenge).offers) == ("ready", ["close"])
    page = Seen(bala, challenge)
    assert (page.stage, page.offers) == ("playing", [])
    assert game["url"] in page.links
    assert page.find("input", value=f"http://testserver/en{challenge['url']}")
    post(host, challenge, "close")
    assert Seen(host, challenge).offers == []
    assert "Invite someone" not in Seen(host, challenge).text


def test_friends_with_no_seat_can_be_invited_once(host, person):
    challenge, people = host.challenge(), [guest(person(), name) for name in ("Bala", "Chitra", "Dev")]
    for friend in people:
        friend.post(friend_link(host))
    enter(people[0], challenge)
    host.do(f"/api/challenges/{challenge['code']}/invite", friend="Dev")
    text = Seen(host, challenge).text
    assert ("Dev Invited" in text, "Invite your friends Chitra Invite Nobody else" in text) == (True, True)


def test_a_full_challenge_explains_itself_and_offers_a_game(host, bala, person):
    enter(bala, challenge := host.challenge(suits=2, seats=2))
    page = Seen(person(), challenge)
    assert (page.stage, page.starts) == ("full", [{"suits": 2}])
    assert "Every seat is taken" in page.text


def test_a_challenge_on_yesterdays_daily_takes_nobody(host, bala, clock):
    challenge = host.do("/api/challenges", game=host.start()["id"])
    clock.shift(13 * 3600)
    page = Seen(bala, challenge)
    assert (page.stage, page.starts, page.unsealed) == ("late", [{"suits": 1, "daily": "today"}], False)


@pytest.mark.parametrize("code", ["nothing", "%00", "x" * 500, "राम"], ids=len)
def test_an_unknown_challenge_explains_itself_and_offers_a_game(asha, code):
    response = asha.get(f"/c/{code}/")
    assert (response.status_code, "no such challenge" in Page(response).text) == (404, True)
    assert Page(response).find("button", **{"data-start-game": '{"suits": 1}'})


def test_the_seed_and_the_replays_open_only_at_the_close(host, bala, person):
    challenge = host.challenge(seats=2)
    deal = Deal.objects.get(pk=challenge["deal"]["id"])
    win(enter(host, challenge))
    page = Seen(host, challenge)
    assert (page.stage, page.unsealed, deal.seed in page.source) == ("finished", False, False)
    give_up(enter(bala, challenge))
    page = Seen(person(), challenge)
    assert (page.stage, page.unsealed, page.starts) == ("closed", True, [{"suits": 1}, {"deal": deal.pk}])
    assert f"Seed {deal.seed}" in page.text
    assert f"/deals/{deal.pk}/solution/" in page.links


def test_a_friendly_deal_opens_to_each_player_as_they_finish(host, bala):
    challenge = host.challenge(seed="Diwali")
    give_up(enter(host, challenge))
    assert (Seen(host, challenge).unsealed, Seen(bala, challenge).unsealed) == (True, False)
    assert "Seed diwali These are known cards" in Seen(bala, challenge).text
    give_up(bala.start(suits=1, seed="diwali"))
    assert "That result will be your entry" in Seen(bala, challenge).text


def test_a_friendly_game_can_be_resumed_after_the_deadline(host, clock):
    game = enter(host, challenge := host.challenge(seed="late", hours=1))
    clock.shift(3601)
    page = Seen(host, challenge)
    assert (page.stage, game["url"] in page.links, page.starts) == ("closed", True, [])


def test_one_player_asks_for_the_rematch_and_the_others_are_led_to_it(host, bala, person):
    challenge = host.challenge(seats=2)
    for player in (host, bala):
        give_up(enter(player, challenge))
    assert (Seen(bala, challenge).offers, Seen(person(), challenge).offers) == (["rematch"], [])
    again = post(bala, challenge, "rematch")
    page = Seen(host, challenge)
    assert ("A rematch is on!" in page.text, "Join the rematch" in page.text) == (True, True)
    assert post(host, challenge, "rematch")["url"] == again["url"]


def test_a_host_with_a_generated_name_is_asked_for_one_and_it_is_offered_in_a_club(bala):
    bala.challenge()

    def asked():
        return [bala.fetch("/api/me")["unnamed"], bala.get("/clubs/new/").context["name"]]

    assert asked() == [True, ""]
    bala.do("/api/me/name", username="Bala")
    assert asked() == [False, "Bala"]


def test_a_race_goes_from_its_lobby_to_its_rematch(host, bala, person):
    race = host.challenge(race=True)
    assert Seen(bala, race).preview("title") == "Race Asha at Spider Solitaire"
    assert Seen(bala, race).offers == ["join"]
    post(bala, race, "join")
    assert [(Seen(who, race).stage, Seen(who, race).offers) for who in (host, bala)] == [
        ("lobby", ["start", *["bot"] * 5, "end"]),
        ("lobby", ["leave"]),
    ]
    assert Seen(bala, race).find("form", action="/api/me/name")
    post(host, race, "start")
    assert (Seen(bala, race).stage, Seen(person(), race).stage) == ("playing", "late")
    post(host, race, "rematch")
    assert Seen(bala, race).offers == ["rematch"]


def test_anyone_in_the_lobby_is_offered_the_start_once_the_host_has_gone(host, bala, clock):
    post(bala, race := host.challenge(race=True), "join")
    clock.shift(61)
    assert Seen(bala, race).offers == ["start", "leave"]
    assert "The host has left" in Seen(bala, race).text
    clock.shift(72 * 3600)
    assert "closed before anyone started it" in Seen(bala, race).text


def test_a_banned_host_is_not_named(host, bala):
    challenge = host.challenge()
    Player.objects.update(is_active=False)
    page = Seen(bala, challenge)
    assert page.preview("title") == "A Spider Solitaire challenge"
    assert "Asha" not in page.text


def test_names_and_seeds_stay_text(asha, bala, person):
    challenge = guest(asha, MARKUP).challenge(seed=f"</script>{MARKUP}")
    guest(bala, MARKUP[:-1]).post(friend_link(asha), follow=True)
    for page in (Seen(asha, challenge), Seen(person(), challenge)):
        assert f"Seed </script>{MARKUP}" in page.text
        assert not page.find("img", src="x")
    assert page.preview("title").startswith(MARKUP)


@pytest.mark.parametrize("viewer", ["host", "stranger"])
def test_the_queries_do_not_grow_with_players_or_friends(host, bala, person, viewer):
    challenge, looking = host.challenge(), host if viewer == "host" else guest(bala)
    give_up(enter(host, challenge))
    counts = []
    for joining in (1, 3):
        for _ in range(joining):
            give_up(enter(friend := person(), challenge))
            friend.post(friend_link(host)), person().post(friend_link(host))
        # No job runs here, so the first visit counts the new games into the tallies.
        looking.get(challenge["url"])
        counts.append(queries(looking, challenge["url"]))
    assert counts[0] == counts[1] <= 13


def test_the_pages_are_wholly_in_hindi(asha, bala):
    challenge, race = guest(asha, "राहुल").challenge(seed="दिवाली"), asha.challenge(race=True)
    for who in (asha, bala):
        for path in (challenge["url"], race["url"], "/challenges/new/", "/c/x/"):
            assert Prose(who.get(path, headers=HINDI)).english_words == set(), path


def test_the_sheets_page_lists_only_the_players_own_friends(host, bala, person):
    guest(bala, "Bala").post(friend_link(host))
    options = [Page(each.get("/challenges/new/")).find("option", value="Bala") for each in (host, person())]
    assert [len(found) for found in options] == [1, 0]
