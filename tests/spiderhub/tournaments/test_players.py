"""A table keeps its ranks whatever becomes of its players. Only a strike moves them."""

import re

import pytest

from spiderhub.moderation.strikes import set_struck
from spiderhub.players.deleting import delete_player
from spiderhub.players.editing import amend
from spiderhub.players.merging import merge
from spiderhub.tournaments import player_data, rounds
from spiderhub.tournaments.models import Appearance, Entrant, Tournament
from tests.spiderhub.accounts.helpers import guest
from tests.spiderhub.pages import Page
from tests.spiderhub.people import RESIGN, act, differences, refusal
from tests.spiderhub.tournaments.helpers import begin, hold, path, play, table

FORMER = "a former player"


@pytest.fixture
def games(asha, bala, chitra, tournament, clock):
    """Of a finished round, which Chitra won and Asha lost."""
    code = begin(asha, tournament, clock)
    return [play(each, code, actions)["id"] for each, actions in [(asha, 1), (bala, 15), (chitra, 30)]]


@pytest.mark.parametrize(
    "remove", [delete_player, lambda player: amend(player, is_active=False)], ids=["delete", "ban"]
)
def test_a_player_who_has_gone_keeps_their_row_and_gets_no_seat(asha, chitra, tournament, games, clock, remove):
    remove(chitra.player)
    assert table(asha, tournament) == [(1, FORMER, 3), (2, "Bala", 2), (3, "Asha", 1)]
    for url in (tournament["url"], f"/c/{asha.fetch(path(tournament))['round']}/"):
        assert "Chitra" not in asha.get(url).text
    assert len(asha.fetch(f"/api/challenges/{begin(asha, tournament, clock)}")["entries"]) == 2
    assert differences() == []


def test_players_deleted_during_a_round_each_count_as_they_stood(asha, bala, chitra, tournament, clock):
    code = begin(asha, tournament, clock)
    play(asha, code, 30, resign=False), play(chitra, code, 1)
    game = play(bala, code, 15, resign=False)
    delete_player(chitra.player), delete_player(asha.player)
    act(game, RESIGN)
    assert table(bala, tournament) == [(1, FORMER, 3), (2, "Bala", 2), (3, FORMER, 1)]
    assert set(Entrant.objects.values_list("name", flat=True)) == {"Bala", ""}
    assert (bala.do(path(tournament, "start"))["number"], differences()) == (2, [])


def test_a_strike_takes_a_games_points_and_restoring_it_gives_them_back(asha, tournament, games):
    set_struck(games[2:], True)
    assert table(asha, tournament) == [(1, "Bala", 2), (2, "Asha", 1), (3, "Chitra", 0)]
    set_struck(games[2:], False)
    assert table(asha, tournament)[0] == (1, "Chitra", 3)


def test_a_login_carries_on_the_guests_game_row_and_hosting(asha, bala, chitra, person, tournament, clock):
    code, account = begin(asha, tournament, clock), person()
    account.start()
    game = play(asha, code, 30, resign=False)
    merge(account.player, asha.player)
    act(game, RESIGN), play(bala, code, 15), play(chitra, code, 1)
    first = account.do(path(tournament, "start"))["table"][0]
    assert (first["name"], first["points"], first["you"], differences()) == ("Asha", 3, True, [])


def test_two_entrants_who_merge_keep_both_rows_and_have_one_seat(asha, bala, chitra, tournament, games, clock):
    before = table(asha, tournament)
    merge(bala.player, chitra.player)
    assert table(asha, tournament) == before
    entries = asha.fetch(f"/api/challenges/{begin(asha, tournament, clock)}")["entries"]
    assert (sorted(entry["name"] for entry in entries), differences()) == (["Asha", "Bala"], [])


def test_a_player_whom_the_host_removes_loses_their_name_and_seat_for_good(
    asha, chitra, person, tournament, games, clock
):
    host, _, entrant = (row["entrant"] for row in tournament["table"])
    assert refusal(asha.send(path(tournament, "remove"), entrant=host)) == (404, "not_found")
    for _ in range(2):
        state = asha.do(path(tournament, "remove"), entrant=entrant)
    assert table(asha, tournament) == [(1, FORMER, 3), (2, "Bala", 2), (3, "Asha", 1)]
    for url in (tournament["url"], f"/c/{state['round']}/", f"/games/{games[2]}/replay/"):
        assert not re.search(f"Chitra|{chitra.player.username}", asha.get(url).text)
    assert "The host has removed you" in chitra.get(tournament["url"]).text
    merge(guest(account := person()).player, chitra.player)
    account.do(path(tournament, "leave"))
    assert refusal(account.send(path(tournament, "join"), name="Back")) == (403, "removed")
    assert (len(asha.fetch(f"/api/challenges/{begin(asha, tournament, clock)}")["entries"]), differences()) == (2, [])


def test_a_finished_table_stands(asha, tournament, games):
    asha.do(path(tournament, "end"))
    removal = asha.send(path(tournament, "remove"), entrant=tournament["table"][2]["entrant"])
    assert (refusal(removal), table(asha, tournament)[0]) == ((409, "tournament_over"), (1, "Chitra", 3))
    assert not Page(asha.get(tournament["url"])).find("form", id="remove")


def test_all_who_tie_are_on_the_podium(asha, person, clock):
    made, names = hold(asha, rounds=1), ["Bala", "Chitra", "Dev", "Esha", "Farid"]
    others = [person() for _ in names]
    for each, name in zip(others, names, strict=True):
        each.do(path(made, "join"), name=name)
    code = begin(asha, made, clock)
    for each in (asha, *others):
        play(each, code, 1)
    for url in (made["url"], f"{made['url']}screen/"):
        assert f"Podium Asha {' '.join(names)} Points: 3½ 1" in Page(asha.get(url)).text


def test_a_player_removed_from_the_lobby_leaves_no_row(asha, bala, tournament):
    asha.do(path(tournament, "remove"), entrant=tournament["table"][1]["entrant"])
    bala.do(path(tournament, "leave"))
    assert refusal(bala.send(path(tournament, "join"))) == (403, "removed")
    assert table(asha, tournament) == [(1, "Asha", 0), (1, "Chitra", 0)]


def test_every_page_about_a_round_leads_into_the_next_while_there_is_one(asha, tournament, games):
    state, own = asha.fetch(path(tournament)), f"/games/{games[0]}/"
    deal = asha.fetch(f"/api{own[:-1]}")["deal"]
    pages = [own, f"{own}review/", f"/games/{games[1]}/replay/", f"{deal['url']}solution/", f"/c/{state['round']}/"]

    def sockets():
        return [each["data-socket"] for url in pages for each in Page(asha.get(url)).find("script", id="next-round")]

    assert sockets() == [state["socket"]] * len(pages)
    asha.do(path(tournament, "end"))
    assert sockets() == []


def test_the_audit_finds_points_that_no_row_was_given(games):
    rounds.run_next()
    Appearance.objects.filter(game=games[2]).delete()
    assert [line.partition(": ")[2] for line in differences()] == [
        "round 1 gives 3 points in all, but its results give 6"
    ]


def test_a_download_has_what_was_hosted_and_the_name_gone_by(asha, tournament):
    parts = player_data.export(asha.player)
    assert (parts["tournaments_hosted"].get()["code"], parts["tournaments"].get()["name"]) == (
        tournament["code"],
        "Asha",
    )


def test_an_operator_renames_and_deletes_a_tournament_whose_games_stay(asha, operator, tournament, games):
    page = f"/admin/tournaments/tournament/{tournament['code']}"
    operator.post(f"{page}/change/", {"title": "Renamed", "initial-title": "Diwali evening"})
    operator.post(f"/admin/tournaments/entrant/{Entrant.objects.get(name='Bala').pk}/change/", {"name": "B"})
    state = asha.fetch(path(tournament))
    assert (state["title"], state["table"][1]["name"]) == ("Renamed", "B")
    operator.post(f"{page}/delete/", {"post": "yes"})
    assert not Tournament.objects.exists()
    assert f"/c/{state['round']}/" in Page(asha.get(f"/games/{games[0]}/")).links
    assert (asha.get(f"/c/{state['round']}/").status_code, differences()) == (200, [])
