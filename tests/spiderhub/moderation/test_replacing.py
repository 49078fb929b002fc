"""Doubtful names reach the operator's queue, and a name that the operator replaces stays gone."""

import pytest

from spiderhub.accounts.models import Player
from spiderhub.clubs.models import Member
from spiderhub.moderation.models import Report
from tests.spiderhub.accounts.helpers import errors, guest, log_in, name_of, register, registered
from tests.spiderhub.accounts.test_name_check import DOUBTFUL
from tests.spiderhub.moderation.test_admin import choose, edit_player, found
from tests.spiderhub.moderation.test_reports import API, QUEUE, scan_all
from tests.spiderhub.people import give_up, refusal
from tests.spiderhub.tournaments.helpers import hold, path

BAD_NAME = (400, "bad_name")


def waiting():
    return list(Report.objects.filter(closed=False).order_by("pk").values_list("name", flat=True))


def test_a_doubtful_name_is_accepted_at_every_door_and_reported_once(asha, bala):
    assert scan_all() == []
    title, club_name, own, entrant, first, second = names = DOUBTFUL[:6]
    hold(registered(asha), title=title, name=club_name)
    invite = asha.do("/api/clubs", name=own, suits=1, own_name=entrant)["invite"]
    registered(bala, first).do("/api/clubs/join", invite=invite)
    bala.do("/api/me/name", username=second)
    assert waiting() == scan_all() == names
    assert set(Report.objects.values_list("reason", "automatic")) == {
        (f"Possibly {fault}", True) for fault in ("offensive", "web address", "reserved")
    }


def test_a_report_about_a_result_renames_nobody(asha, bala, operator):
    game = give_up(registered(asha).start())
    bala.do(API, player="Asha", game=game["id"], reason="Copied")
    page = choose(operator, QUEUE, "rename", *found(operator, QUEUE))
    assert ("Left waiting" in page, "Renamed: 0." in page, name_of(asha), waiting()) == (True, True, "Asha", ["Asha"])


def test_only_a_name_that_was_replaced_is_counted_and_one_that_was_dodged_stays_gone(asha, bala, operator):
    registered(asha), registered(bala, "Bala")
    asha.do(API, player="Bala", reason="Rude"), bala.do(API, player="Asha", reason="Rude")
    bala.do("/api/me/name", username="Better")
    page = choose(operator, QUEUE, "rename", *found(operator, QUEUE))
    assert ("Renamed: 1." in page, "had already gone: 1." in page, waiting()) == (True, True, [])
    assert refusal(bala.send("/api/me/name", username="Bala")) == BAD_NAME


@pytest.mark.parametrize("door", ["Reports", "Players"])
def test_a_replaced_name_goes_from_everywhere_and_stays_gone(asha, bala, person, operator, door):
    game = give_up(registered(asha).start())
    club, tournament = asha.do("/api/clubs", name="Family", suits=1), hold(asha, name="ASHA")
    bala.do(API, player="Asha", reason="Rude"), bala.do(API, player="Asha", reason="Very rude")
    bala.post(f"/report/?tournament={tournament['code']}", {"shown": "player:ASHA", "reason": "Rude"})
    bala.do(API, player="Asha", game=game["id"], reason="Copied")
    assert len(waiting()) == 4
    if door == "Reports":
        choose(operator, QUEUE, "rename", found(operator, QUEUE)[-1])
    else:
        edit_player(operator, asha.player, username="Chitra")
    tables = [asha.fetch(address)["table"] for address in (f"/api/clubs/{club['id']}", path(tournament))]
    assert {table[0]["name"] for table in tables} == {name_of(asha)} != {"Asha"}
    assert list(Report.objects.filter(closed=False).values_list("reason", flat=True)) == ["Copied"]
    for name in ("Asha", "\u0430sha"):
        assert errors(asha.post("/accounts/", {"username": name})) == {"username": ["replaced"]}
        assert refusal(asha.send("/api/clubs/join", invite=club["invite"], name=name)) == BAD_NAME
        assert refusal(asha.send(path(tournament, "join"), name=name)) == BAD_NAME
    assert register(person(), "Asha").status_code == 302


def test_a_players_new_name_makes_no_twin_in_a_club(asha, bala, operator):
    club = registered(asha).do("/api/clubs", name="Family", suits=1)
    bala.do("/api/clubs/join", invite=club["invite"], name="Chitra")
    edit_player(operator, asha.player, username="Chitra")
    assert asha.player.memberships.get().name not in ("Asha", "Chitra")


@pytest.mark.parametrize("door", ["Reports", "Clubs"])
def test_a_clubs_replaced_name_goes_from_its_tournaments_and_stays_gone(asha, operator, door):
    club = asha.do("/api/clubs", name="Family", suits=1)
    tournament = hold(asha, title="Family", club=club["id"])
    for where in (f"club={club['id']}", f"tournament={tournament['code']}"):
        asha.post(f"/report/?{where}", {"shown": "group:Family", "reason": "Rude"})
    if door == "Reports":
        choose(operator, QUEUE, "rename", found(operator, QUEUE)[-1])
    else:
        operator.post(f"/admin/clubs/club/{club['id']}/change/", {"name": "Kin", "initial-name": "Family"})
    assert asha.fetch(f"/api/clubs/{club['id']}")["name"] == asha.fetch(path(tournament))["title"] != "Family"
    assert waiting() == []
    assert refusal(asha.send(f"/api/clubs/{club['id']}/change", name="family")) == BAD_NAME


def test_a_nickname_replaced_under_members_stays_gone_and_is_no_way_to_log_in(asha, bala, person, operator):
    club, tournament = registered(asha).do("/api/clubs", name="Family", suits=1, own_name="Mum"), hold(asha, name="Mum")
    guest(bala).do("/api/clubs/join", invite=club["invite"], name="Dev")
    page = f"/admin/clubs/member/{Member.objects.get(name='Mum').pk}/change/"
    assert operator.post(page, {"name": "DEV", "initial-name": "Mum"}).context["errors"]
    operator.post(page, {"name": "Ma", "initial-name": "Mum"})
    assert (asha.fetch(path(tournament))["table"][0]["name"], name_of(asha)) == ("Ma", "Asha")
    assert refusal(asha.send("/api/clubs/join", invite=club["invite"], name="Mum")) == BAD_NAME
    assert errors(log_in(person(), "Mum")) == {"__all__": ["invalid_login"]}


def test_a_guest_cannot_take_a_replaced_name_back_by_logging_in(asha, bala, operator):
    registered(bala, "Bala")
    edit_player(operator, guest(asha, "Rude").player, username="Polite")
    log_in(asha, "Bala")
    assert refusal(asha.send("/api/me/name", username="Rude")) == BAD_NAME


def test_a_player_who_is_being_deleted_is_passed_over(asha, bala, operator):
    registered(asha), registered(bala, "Bala")
    asha.do(API, player="Bala", reason="Rude")
    Player.objects.filter(username="Bala").update(leaving=True)
    page = choose(operator, QUEUE, "rename", *found(operator, QUEUE))
    assert ("Renamed: 0." in page, Player.objects.get(leaving=True).username) == (True, "Bala")
