import re
from datetime import timedelta

import pytest

from spiderhub.accounts import name_check
from spiderhub.accounts.house_bots import house_bot
from spiderhub.accounts.models import Player
from spiderhub.moderation import name_scan
from spiderhub.moderation.models import Report
from spiderhub.players.deleting import delete_player
from tests.spiderhub.accounts.helpers import MARKUP, errors, guest, log_in, name_of, registered
from tests.spiderhub.moderation.test_admin import choose, found
from tests.spiderhub.pages import Page
from tests.spiderhub.people import give_up, refusal
from tests.spiderhub.tournaments.helpers import begin, hold, path, play

API, QUEUE = "/api/reports", "/admin/moderation/report/"


def scan_all():
    while name_scan.scan_next():
        pass
    return list(Report.objects.filter(closed=False).order_by("pk").values_list("name", flat=True))


def test_a_visitor_reports_a_name_as_they_type_it_once_and_stays_a_visitor(asha, bala, operator):
    registered(asha)
    for _ in range(2):
        bala.do(API, player=" aSHA ", reason=MARKUP)
    assert (bala.player, name_of(asha), len(found(operator, QUEUE))) == (None, "Asha", 1)
    for page in (QUEUE, f"{QUEUE}{Report.objects.get().pk}/change/"):
        assert "onerror" in (text := operator.get(page).text)
        assert MARKUP not in text


def test_a_bad_report_is_refused(asha, bala):
    others, practice = give_up(bala.start())["id"], give_up(bala.start())["id"]
    name = registered(asha).player.username
    for body in (
        {"player": "nobody"},
        {"player": "\0"},
        {"player": house_bot(1).username},
        {"player": name, "game": others},
        {"player": bala.player.username, "game": practice},
    ):
        assert refusal(asha.send(API, reason="Why", **body)) == (404, "not_found")
    for reason in ("\0", "x" * 501, 7):
        assert refusal(asha.send(API, player=name, reason=reason)) == (400, "malformed")
    assert errors(asha.post("/report/", {"player": "nobody", "reason": " "})) == {
        "player": ["unknown"],
        "reason": ["required"],
    }
    assert not Report.objects.exists()


def test_reports_are_limited(asha, bala):
    registered(asha)
    assert [bala.send(API, player="Asha", reason=str(n)).status_code for n in range(21)] == [200] * 20 + [429]


def test_the_page_reports_a_result_which_the_operator_strikes(asha, bala, operator):
    game = give_up(asha.start())
    assert "Thank you" in bala.post(f"/report/?game={game['id']}", {"reason": "Copied"}, follow=True).text
    bala.post("/report/", {"player": asha.player.username, "reason": "Rude"})
    assert asha.board(game)["total"] == 1
    assert "Left waiting" in choose(operator, QUEUE, "strike", *found(operator, QUEUE))
    assert (asha.board(game)["total"], len(found(operator, QUEUE)), len(found(operator, QUEUE, state="closed"))) == (
        0,
        1,
        1,
    )


def test_a_profiles_code_tells_no_private_name(asha, bala):
    registered(asha).post("/accounts/privacy/")
    address = f"/report/?player={asha.player.profile_code}"
    assert "Asha" not in bala.get(address).text
    bala.post(address, {"reason": "Rude"})
    assert Report.objects.get().player == asha.player


@pytest.fixture
def groups(asha, bala):
    """A club and a tournament, in both of which Asha goes by Mum."""
    club = registered(asha).do("/api/clubs", name="Family", suits=1, own_name="Mum")
    bala.do("/api/clubs/join", invite=club["invite"], name="Dev")
    return club, hold(asha, title="Evening", name="Mum")


def test_a_group_and_its_report_pages_do_not_tell_whose_a_nickname_is(asha, bala, person, groups, clock):
    club, tournament = groups
    game = play(asha, begin(asha, tournament, clock), 1)
    pages = [club["url"], f"{club['url']}settings/", tournament["url"], f"{game['url']}replay/"]
    responses = [*map(bala.get, pages), (stranger := person()).get(f"/clubs/join/{club['invite']}/")]
    links = [link for each in responses for link in Page(each).links if link.startswith("/report/?")]
    assert [link.partition("=")[0][9:] for link in links] == ["club", "tournament", "game", "invite"]
    for response in (*responses, *map(bala.get, links)):
        assert (response.status_code, "Asha" in response.text, asha.player.profile_code in response.text) == (
            200,
            False,
            False,
        )
    assert (stranger.get(links[0]).status_code, "Mum" in stranger.get(links[3]).text) == (403, False)


def test_names_in_groups_are_reported_as_shown_and_the_operator_replaces_them(asha, bala, operator, groups):
    club, tournament = groups
    of_club, of_tournament = f"/report/?club={club['id']}", f"/report/?tournament={tournament['code']}"
    assert errors(bala.post(of_tournament, {"shown": "player:Dev", "reason": "Rude"})) == {"shown": ["invalid_choice"]}
    for address, shown in [(of_club, "group:Family"), (of_tournament, "group:Evening"), (of_club, "player:Mum")]:
        response = bala.post(address, {"shown": shown, "reason": "Rude"})
    assert response.url == club["url"]
    assert "A name in the club" in operator.get(QUEUE).text
    assert f"player/{asha.player.pk}/" in operator.get(f"/admin/clubs/club/{club['id']}/change/").text
    choose(operator, QUEUE, "rename", *found(operator, QUEUE))
    shown = asha.get(f"/api/clubs/{club['id']}").text + asha.get(path(tournament)).text
    assert [name for name in ("Family", "Evening", "Mum", "Dev", "Asha") if name in shown] == ["Dev"]
    assert (name_of(asha), found(operator, QUEUE)) == ("Asha", [])


def test_a_players_replaced_name_goes_from_the_groups_that_took_it_too(asha, bala, operator):
    club = registered(asha).do("/api/clubs", name="Family", suits=1)
    bala.do(API, player="Asha", reason="Rude")
    choose(operator, QUEUE, "rename", *found(operator, QUEUE))
    assert "Asha" not in asha.get(f"/api/clubs/{club['id']}").text


def test_the_names_in_groups_are_scanned_again_when_the_list_grows(asha, bala, groups, settings, tmp_path, clock):
    settings.DATA = tmp_path
    clock.shift(timedelta(days=8))
    bala.do(f"/api/clubs/{groups[0]['id']}/leave")
    assert scan_all() == []
    (tmp_path / name_check.OPERATORS_LIST).write_text("family\nevening\nmum\ndev")
    assert scan_all() == ["Family", "Mum", "Dev", "Evening"]


def test_the_operator_renames_whoever_still_has_the_name_and_bans_no_operator(asha, bala, person, operator):
    registered(asha), registered(bala, "Bala")
    for name in ("Asha", "Asha", "Bala", "operator"):
        guest(person()).do(API, player=name, reason="Rude")
    bala.post("/accounts/", {"username": "Better"})
    choose(operator, QUEUE, "rename", *found(operator, QUEUE))
    assert errors(log_in(person())) == {"__all__": ["renamed"]}
    assert (name_of(bala), asha.player.renames.count()) == ("Better", 1)
    asha.do(API, player="Better", reason="Still rude")
    choose(operator, QUEUE, "ban", *found(operator, QUEUE))
    assert (name_of(bala), name_of(operator), len(found(operator, QUEUE))) == (None, "operator", 1)


def test_reports_follow_a_merge_and_a_deletion_and_only_ones_own_are_exported(asha, bala, person):
    account, reporter = registered(person()), registered(person(), "Reporter")
    guest(bala).do(API, player=guest(asha).player.username, reason="Rude")
    log_in(asha), log_in(bala, "Reporter")
    assert list(Report.objects.values_list("player", "reporter")) == [(account.player.pk, reporter.player.pk)]
    assert [len(each.fetch("/accounts/data/")["reports"]) for each in (reporter, account)] == [1, 0]
    delete_player(reporter.player)
    assert Report.objects.get().reporter is None
    delete_player(account.player)
    assert not Report.objects.exists()


def test_stored_names_are_reported_once_and_not_changed(person, operator, settings, tmp_path, monkeypatch):
    settings.DATA = tmp_path
    monkeypatch.setattr(name_scan, "BATCH", 2)
    names = ["Adm1n", "Harshit", "spam.com", "Voldemort"]
    people = [guest(person(), name) for name in names]
    assert scan_all() == ["Adm1n", "spam.com"]
    choose(operator, QUEUE, "close", *found(operator, QUEUE))
    (tmp_path / name_check.OPERATORS_LIST).write_text("voldemort")
    assert scan_all() == ["Voldemort"]
    assert list(map(name_of, people)) == names


def test_the_admin_opens_on_each_days_figures(asha, bala, operator, clock):
    give_up(asha.start()), asha.start()
    clock.shift(timedelta(days=1))
    asha.start(), bala.do("/api/matches", suits=1, bot=1)
    bala.do(API, player=asha.player.username, reason="Rude")
    assert Player.objects.filter(house_level=1, games__isnull=False).exists()
    page = operator.get("/admin/")
    figures = re.findall(r"<td>(\d+)</td>", page.text)
    # Players, new players, games, ranked games and reports: today's, then yesterday's.
    assert list(map(int, figures)) == [2, 1, 2, 2, 1, 1, 2, 2, 1, 0] + [0] * 60
    assert "1 report<" in page.text


def test_a_past_days_figures_are_counted_once(asha, operator, clock):
    asha.start()
    clock.shift(timedelta(days=2))
    before = re.findall(r"<td>(\d+)</td>", operator.get("/admin/").text)
    delete_player(asha.player)
    assert (re.findall(r"<td>(\d+)</td>", operator.get("/admin/").text), before[12]) == (before, "1")


def test_a_line_break_counts_as_one_character_as_the_browser_counts_it(asha, bala):
    lines = ["x" * 49] * 9 + ["x" * 50]
    said = {"player": name_of(guest(asha)), "reason": "\r\n".join(lines)}
    assert errors(bala.post("/report/", said | {"reason": said["reason"] + "x"})) == {"reason": ["max_length"]}
    assert bala.post("/report/", said).status_code == 302
    assert Report.objects.get().reason == "\n".join(lines)
