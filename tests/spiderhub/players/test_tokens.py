import pytest
from django.contrib.sessions.models import Session

from spiderhub.accounts import tokens
from spiderhub.accounts.models import Player, Token
from spiderhub.core.errors import Refused
from spiderhub.players import leaving
from spiderhub.players.deleting import begin_deleting
from tests.spiderhub.accounts.helpers import (
    ban,
    bot,
    change_password,
    errors,
    guest,
    log_in,
    name_of,
    program,
    registered,
    reset_password,
)
from tests.spiderhub.casual.helpers import casual_deal, log_of
from tests.spiderhub.people import DAILY, DEAL, give_up, refusal

TOKEN, PAGE = "/api/me/token", "/accounts/bot/"

ENDINGS = {
    "revoked": lambda owner: owner.do(f"{TOKEN}/revoke"),
    "revoked on the page": lambda owner: owner.post(f"{PAGE}revoke/"),
    "replaced": lambda owner: owner.do(TOKEN),
    "a ban": lambda owner: ban(owner.player),
    "a ban that is lifted": lambda owner: ban(owner.player, lifted=True),
    "a new password": change_password,
    "a reset password": lambda owner: reset_password(owner, owner.player),
    "a deletion that has begun": lambda owner: begin_deleting(owner.player),
}


def test_a_token_stands_for_the_cookie_and_csrf_and_makes_no_session(asha):
    robo, sessions = bot(asha), Session.objects.count()
    game = robo.start()
    assert not robo.cookies
    assert robo.fetch("/api/me")["player"] == {"name": "Robo", "guest": False}
    assert asha.fetch(f"/api/games/{game['id']}")["ranked"]
    assert Session.objects.count() == sessions


def test_a_token_is_not_stored_or_exported(asha):
    token = registered(asha).do(TOKEN)["token"]
    exported = asha.fetch("/accounts/data/")
    assert token.removeprefix(tokens.PREFIX) not in str([*Token.objects.values(), exported])
    assert (exported["player"]["bot"], [list(each) for each in exported["tokens"]]) == (True, [["made_at"]])


def test_only_an_account_with_no_ranked_game_can_become_a_bot(person, operator):
    ranked, casual = registered(person(), "Ranked"), registered(person(), "Casual")
    ranked.start()
    casual.do("/api/casual/games", **log_of(casual_deal(casual)))
    refused = [refusal(each.send(TOKEN)) for each in (person(), guest(person()), ranked, operator)]
    assert refused == [(403, code) for code in ("forbidden", "not_registered", "has_ranked_games", "forbidden")]
    assert not Player.objects.filter(is_bot=True).exists()
    program(casual.do(TOKEN)["token"]).start()
    assert name_of(program(casual.do(TOKEN)["token"])) == "Casual"


def test_an_account_waits_for_the_games_of_a_guest_who_is_being_merged_into_it(asha, bala):
    registered(asha)
    give_up(bala.start())
    leaving.mark(arriving := bala.player, heir=asha.player)
    assert refusal(asha.send(TOKEN)) == (503, "busy")
    leaving.hurry(arriving.pk)
    assert refusal(asha.send(TOKEN)) == (403, "has_ranked_games")


@pytest.mark.parametrize("ending", ENDINGS)
def test_a_token_that_has_ended_is_refused_and_not_taken_for_a_visitor(asha, ending):
    robo = bot(asha)
    ENDINGS[ending](asha)
    response = robo.send("/api/games", **DAILY)
    assert (refusal(response), response["WWW-Authenticate"][:6]) == ((401, "bad_token"), "Bearer")
    assert Player.objects.get().is_bot


def test_logging_out_leaves_the_program_playing(asha):
    robo = bot(asha)
    asha.post("/accounts/logout/")
    assert name_of(robo) == "Robo"


def test_a_bot_that_is_made_an_operator_loses_its_token(asha):
    robo = bot(asha)
    Player.objects.update(is_staff=True)
    assert refusal(robo.get("/api/me")) == (401, "bad_token")


def test_the_header_decides_whatever_the_cookies_say(asha, bala):
    token = registered(asha).do(TOKEN)["token"]
    registered(bala, "Bala")

    def answer(header):
        reply = bala.get("/api/me", headers={"Authorization": header}).json()
        return reply.get("code") or reply["player"]["name"]

    headers = [f"Bearer {token}", f" bearer  {token} ", "Bearer", "Bearer é\0", f"Bearer {token}0", "Basic YTpi"]
    assert list(map(answer, headers)) == ["Asha", "Asha", "bad_token", "bad_token", "bad_token", "Bala"]


def test_a_token_cannot_take_the_account_from_its_owner(asha):
    robo = bot(asha)
    assert refusal(robo.send("/api/me/link")) == (403, "forbidden")
    assert refusal(robo.send("/api/me/name", username="Mine")) == (403, "forbidden")
    for page in ("", "data/", "delete/", "email/", "link/", "bot/", "password/"):
        assert robo.get(f"/accounts/{page}")["Location"].startswith("/accounts/login/")
        assert robo.post(f"/accounts/{page}").status_code == 403


def test_a_token_can_replace_itself_until_it_is_revoked(asha):
    first = registered(asha).do(TOKEN)["token"]
    second = program(first).do(TOKEN)["token"]
    # As if these requests had been let in just before their token ended.
    for late in (tokens.make, tokens.revoke):
        with pytest.raises(Refused, match="bad_token"):
            late(asha.player, asked_with=first)
    program(second).do(f"{TOKEN}/revoke")
    assert not Token.objects.exists()


def test_a_stolen_token_cannot_use_up_its_owners_right_to_revoke_it(asha):
    robo = bot(asha)
    while (response := robo.send(TOKEN)).status_code == 200:
        robo = program(response.json()["token"])
    assert refusal(response) == (429, "too_fast")
    asha.post(f"{PAGE}revoke/")
    assert refusal(robo.get("/api/me")) == (401, "bad_token")


def test_the_page_asks_before_making_a_bot_and_shows_the_token_once(asha):
    assert errors(registered(asha).post(PAGE)) == {"confirm": ["required"]}
    assert not asha.player.is_bot
    made = asha.post(PAGE, {"confirm": "on"})
    assert name_of(program(token := made.context["token"])) == "Asha"
    assert "no-store" in made["Cache-Control"]
    assert token in made.text
    assert token not in (page := asha.get(PAGE).text)
    assert "Revoke the token" in page
    assert "It has no token now" in asha.post(f"{PAGE}revoke/", follow=True).text


def test_the_page_says_why_there_can_be_no_token(asha, bala, operator):
    registered(asha).start()
    for someone, reason in ((asha, "ranked games"), (guest(bala), "with a password"), (operator, "cannot be a bot")):
        assert reason in someone.post(PAGE, {"confirm": "on"}).text
    assert not Token.objects.exists()


def test_logging_in_to_a_bot_warns_a_guest_and_takes_none_of_their_games(asha, bala):
    bot(asha)
    give_up(bala.start())
    left = bala.player
    page = bala.get(log_in(bala, "Robo", ask="1")["Location"]).text
    assert "is a bot" in page
    assert 'value="yes"' not in page
    after = bala.post("/accounts/merge/", {"merge": "yes"}, follow=True)
    assert (name_of(bala), left.games.count(), bala.player.games.count()) == ("Robo", 1, 0)
    assert "has been added" not in after.text


def test_no_sign_in_link_merges_a_guest_into_a_bot(asha, bala, person):
    bot(asha)
    give_up(bala.start())
    guests_link = bala.do("/api/me/link")["url"]
    assert "A bot is never merged" in asha.post(guests_link, {"merge": "here"}).text
    follower = person()
    give_up(follower.start())
    follower.post(asha.do("/api/me/link")["url"])
    assert (name_of(follower), asha.player.games.count(), bala.player.games.count()) == ("Robo", 0, 1)


@pytest.mark.parametrize("ending", ["revoked", "replaced", "a ban"])
def test_a_token_opens_sockets_with_no_origin_and_its_end_closes_them(connect, asha, ending):
    robo = bot(asha)
    challenge = robo.challenge()
    game = robo.start(challenge=challenge["code"])
    table, standings = (connect(robo, each["socket"], origin=None) for each in (game, challenge))
    assert (table.reply()["seq"], table.act(DEAL, 0)["seq"]) == (0, 1)
    assert standings.next()["entries"][0]["you"]
    ENDINGS[ending](asha)
    assert (table.close_code(), standings.close_code()) == (4401, 4401)
    assert connect(robo, game["socket"], origin=None).close_code() == 4401


def test_a_socket_with_a_token_gets_nothing_from_its_cookies(connect, asha):
    game, stranger = asha.start(), program("made up")
    stranger.cookies = asha.cookies
    assert connect(stranger, game["socket"], origin="https://elsewhere.example").close_code() == 4401


def test_a_person_who_is_waiting_for_a_match_cannot_become_a_bot_in_the_queue(asha):
    lobby = registered(asha).do("/api/matches", suits=1)
    assert refusal(asha.send(TOKEN)) == (503, "busy")
    asha.do(f"/api/challenges/{lobby['code']}/leave")
    assert asha.do(TOKEN)["token"]
