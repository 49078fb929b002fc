import re

import pytest
from django.contrib.admin.models import LogEntry
from django.db import connection
from django.test.utils import CaptureQueriesContext

from spiderhub.accounts.models import Player
from spiderhub.deals.models import Deal
from spiderhub.moderation import audit, model_admin, screening
from spiderhub.moderation.models import Flag
from spiderhub.play.models import Game
from tests.spiderhub.pages import HINDI
from tests.spiderhub.people import DEAL, act, give_up, win

PLAYERS, GAMES, FLAGS = "/admin/accounts/player/", "/admin/play/game/", "/admin/moderation/flag/"


def names_on_boards(reader, game):
    """The deal's board and the all-time board must agree, and so must the audit."""
    of_deal = [entry["name"] for entry in reader.board(game)["entries"]]
    assert [entry["name"] for entry in reader.fetch("/api/leaderboards/all/1")["entries"]] == of_deal
    assert [line for _, lines in audit.audit() for line in lines] == []
    return of_deal


def choose(operator, page, action, *ids, **more):
    response = operator.post(page, {"action": action, "_selected_action": ids, "index": 0, **more}, follow=True)
    assert response.status_code == 200
    return response.text


def edit_player(operator, player, **edits):
    """Send the form as it was when `player` was loaded, with these edits."""
    opened = {"username": player.username, "is_active": player.is_active}
    form = opened | {f"initial-{name}": value for name, value in opened.items()} | edits
    return operator.post(f"{PLAYERS}{player.pk}/change/", form)


def found(operator, page, **query):
    return [row.pk for row in operator.get(page, query).context["cl"].result_list]


@pytest.fixture
def result(asha, bala):
    """Asha's win, which stands above Bala's loss."""
    give_up(bala.start())
    return win(asha.start())


def test_a_struck_result_leaves_the_boards_and_returns_when_restored(operator, asha, bala, result):
    choose(operator, GAMES, "strike", result["id"])
    assert names_on_boards(bala, result) == [bala.player.username]
    operator.post(f"{GAMES}{result['id']}/change/", {"initial-struck": True})
    assert names_on_boards(bala, result) == [asha.player.username, bala.player.username]
    assert LogEntry.objects.filter(object_id=result["id"]).count() == 2


def test_striking_a_game_in_play_writes_none_of_its_progress(operator, asha):
    game = act(asha.start(), DEAL)
    with CaptureQueriesContext(connection) as queries:
        operator.post(f"{GAMES}{game['id']}/change/", {"struck": True, "initial-struck": False, "score": 1300})
    updates = [query["sql"].partition("WHERE")[0] for query in queries if 'UPDATE "play_game"' in query["sql"]]
    assert {column for sql in updates for column in re.findall(r'"(\w+)" =', sql)} == {"struck", "board_due"}
    assert names_on_boards(asha, give_up(game)) == []


def test_a_banned_player_is_logged_out_and_off_the_boards_until_unbanned(operator, asha, bala, result):
    player = asha.player
    choose(operator, PLAYERS, "ban", player.pk)
    assert asha.fetch("/api/me")["player"] is None
    assert names_on_boards(bala, result) == [bala.player.username]
    choose(operator, PLAYERS, "unban", player.pk)
    assert names_on_boards(bala, result) == [player.username, bala.player.username]


def test_a_new_name_shows_on_the_boards(operator, asha, bala, result):
    edit_player(operator, asha.player, username="  आशा   देवी ")
    assert names_on_boards(bala, result)[0] == "आशा देवी"
    assert Player.objects.get_by_natural_key("आशा देवी") == asha.player


@pytest.mark.parametrize("name", ["OPERATOR", "<b>", "", "x" * 31, "a\0b"])
def test_a_name_that_is_taken_or_not_allowed_is_refused(operator, asha, name):
    asha.start()
    before = asha.player.username
    assert "username" in edit_player(operator, asha.player, username=name).context["adminform"].form.errors
    assert asha.player.username == before


def test_a_form_opened_earlier_undoes_nothing_that_the_player_did_since(operator, asha):
    asha.start()
    as_opened, player = asha.player, asha.player
    player.username, player.is_guest = "Asha", False
    player.save()
    edit_player(operator, as_opened, is_active=False)
    player.refresh_from_db()
    assert (player.username, player.is_guest, player.is_active) == ("Asha", False, False)


@pytest.mark.parametrize("from_the_list", [True, False])
def test_deleting_a_player_takes_their_games_and_results(operator, asha, bala, result, from_the_list):
    player = asha.player
    assert asha.board(result)["total"] == 2
    if from_the_list:
        assert "Are you sure" in choose(operator, PLAYERS, "delete_selected", player.pk)
        operator.post(PLAYERS, {"action": "delete_selected", "_selected_action": player.pk, "post": "yes"})
    else:
        operator.post(f"{PLAYERS}{player.pk}/delete/", {"post": "yes"})
    assert not Game.objects.filter(pk=result["id"]).exists()
    assert names_on_boards(bala, result) == [bala.player.username]


def test_an_operator_cannot_lock_themselves_out(operator):
    me = operator.player
    assert "cannot ban yourself" in choose(operator, PLAYERS, "ban", me.pk)
    edit_player(operator, me, is_active=False)
    operator.post(f"{PLAYERS}{me.pk}/delete/", {"post": "yes"})
    assert operator.player == me


def test_an_action_on_too_many_rows_is_refused(operator, asha, bala, result, monkeypatch):
    monkeypatch.setattr(model_admin, "MOST_SELECTED", 1)
    assert "Select at most" in choose(operator, GAMES, "strike", result["id"], select_across=1)
    assert not Game.objects.filter(struck=True).exists()


def test_a_flag_can_be_dismissed_or_its_result_struck(operator, asha, bala, result):
    asha.board(result)
    screening.screen_next()
    first, second = Flag.objects.order_by("pk")
    choose(operator, FLAGS, "dismiss", first.pk)
    assert found(operator, FLAGS, dismissed__exact=0) == [second.pk]
    assert len(names_on_boards(bala, result)) == 2
    choose(operator, FLAGS, "strike", second.pk)
    assert names_on_boards(bala, result) == [bala.player.username]


def test_search_takes_names_ids_and_pasted_links(operator, asha, bala, result):
    name, game_id = asha.player.username, result["id"]
    for typed in (f" {name.upper()} ", game_id, f"https://spider.example.org/games/{game_id}/replay/"):
        assert found(operator, GAMES, q=typed) == [game_id]
    assert found(operator, GAMES, player__exact=asha.player.pk) == [game_id]
    assert len(found(operator, GAMES, q=result["deal"]["url"])) == 2
    assert found(operator, PLAYERS, q="OPER") == [operator.player.pk]
    for typed in ("nobody", "%", "/"):
        assert found(operator, GAMES, q=typed) == found(operator, PLAYERS, q=typed) == []


def test_no_page_shows_a_sealed_deal_or_needs_inline_code(operator, asha):
    game = win(asha.start(challenge=asha.challenge()["code"]))
    asha.board(game)
    screening.screen_next()
    deal, player = Deal.objects.get(pk=game["deal"]["id"]), asha.player
    rows = [
        f"{GAMES}{game['id']}/change/",
        f"{PLAYERS}{player.pk}/change/",
        f"{FLAGS}{Flag.objects.first().pk}/change/",
    ]
    for page in ["/admin/", "/admin/site/notice/add/", PLAYERS, GAMES, FLAGS, *rows, f"{PLAYERS}{player.pk}/delete/"]:
        response = operator.get(page)
        assert response.status_code == 200
        assert not [
            secret for secret in (deal.key, deal.seed, deal.deck[:8], player.password) if secret in response.text
        ]
        assert not re.search(r"<style|\sstyle=|\son\w+=|<script(?![^>]*\ssrc=)", response.text), page
    assert operator.get("/admin/deals/deal/").status_code == 404


@pytest.mark.parametrize("page", [PLAYERS, GAMES, FLAGS])
def test_a_list_makes_a_fixed_number_of_bounded_queries(operator, person, page):
    counts = []
    for _ in range(2):
        someone = person()
        someone.board(win(someone.start()))
        screening.screen_next()
        with CaptureQueriesContext(connection) as queries:
            operator.get(page)
        counts.append(len(queries))
        assert all("LIMIT" in query["sql"] for query in queries if "COUNT(" in query["sql"])
    assert counts[0] == counts[1]


def test_a_player_is_kept_out(asha, result):
    assert asha.get(GAMES).url.startswith("/admin/login/")
    asha.post(GAMES, {"action": "strike", "_selected_action": result["id"]})
    assert asha.board(result)["total"] == 2


def test_logging_in_is_limited(operator, asha, bala):
    def log_in(who, name, password):
        return who.post("/admin/login/", {"username": name, "password": password}).status_code

    assert log_in(asha, "Operator", "a long password") == 302
    assert [log_in(bala, "OPERATOR", "a guess") for _ in range(11)] == [200] * 10 + [429]


def test_the_admin_is_all_in_english_for_an_operator_who_plays_in_hindi(operator):
    pages = [operator.get(path, headers=HINDI).text for path in ("/admin/", FLAGS, "/")]
    assert [bool(re.search("[\u0900-\u097f]", page)) for page in pages] == [False, False, True]
