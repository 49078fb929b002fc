"""A site that the release made opens under today's code. Nothing here may import from `spiderhub`."""

import copy
import json
import os
import subprocess
import sys
from contextlib import ExitStack
from types import SimpleNamespace

import pytest

from game.records import verify
from tests.outside import ROOT
from tests.server import PATIENCE, Bot, eventually
from tests.system.observing import query
from tests.system.services import Postgres
from tests.upgrade import sites
from tests.upgrade.answers import answers_of
from tests.upgrade.comparing import differences
from tests.upgrade.story import ACCOUNTS, PASSWORD


@pytest.fixture(scope="module", params=sites.DATABASES)
def site(request, tmp_path_factory):
    """The upgraded site, with the answers that it gave `today` before any test could change it."""
    folder, notes = tmp_path_factory.mktemp(request.param), sites.stored_notes(request.param)
    with ExitStack() as stack:
        url = stack.enter_context(Postgres(folder)).new_database() if request.param == "postgresql" else None
        server = sites.server_on(folder / "data", url)
        sites.restore(server, sites.stored_sql(request.param))
        stack.enter_context(server)
        wait_for_packing(server)
        eventually(lambda: not query(server, "SELECT 1 FROM play_game WHERE peeks IS NULL OR board_due"))
        today = answers_of(server, notes["cookies"], notes["questions"])
        yield SimpleNamespace(server=server, today=today, **notes)


def wait_for_packing(server):
    """Old games are packed soon after the start, and it is the packed logs that must give the released answers."""
    unpacked = "SELECT 1 FROM play_step JOIN play_game ON id = game_id WHERE ended_at IS NOT NULL"
    eventually(lambda: not query(server, unpacked))


def changes(questions, released, today):
    answers = zip(questions, released, today, strict=True)
    return [change for question, *pair in answers for change in differences(*pair, f"{' '.join(question)}: ")]


def run_python(code, *arguments):
    command, direct = [sys.executable, "-c", code, *arguments], os.environ | {"no_proxy": "*"}
    done = subprocess.run(command, cwd=ROOT, env=direct, capture_output=True, text=True, timeout=3 * PATIENCE)
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_every_released_answer_is_still_given(site):
    found = changes(site.questions, site.answers, site.today)
    assert not found, "\n".join(found)


def test_a_changed_answer_would_be_noticed(site):
    question = ["socket", "asha", site.games["asha won today"]["socket"]]
    today = copy.deepcopy(site.today)
    state = today[site.questions.index(question)]
    state["score"] += 1
    state["ranked"] = 1
    state["columns"][9]["up"].append("KS")
    state["a_new_field"] = True
    del state["hints"]
    found = set(changes(site.questions, site.answers, today)) - set(changes(site.questions, site.answers, site.today))
    assert sorted(change.split()[3] for change in found) == [".columns[9].up", ".hints", ".ranked", ".score"]


def test_released_games_have_their_peeks_and_the_strict_ones_are_on_the_strict_boards(site):
    visitor, deal = Bot(site.server.url), site.games["asha won an old daily"]["deal"]["id"]
    entries = visitor.get(f"/api/deals/{deal}/leaderboard").json()["entries"]
    peeks = [verify(visitor.get(f"/api/games/{entry['game']}/record").text).peeks for entry in entries]
    assert [entry["peeks"] for entry in entries] == peeks
    strict = {entry["name"] for entry in entries if not entry["peeks"] and not entry["hints"]}
    assert 0 < len(strict) < len(entries)
    for board in (f"/api/deals/{deal}/leaderboard?", "/api/leaderboards/month/1?day=2026-02-28&"):
        assert {entry["name"] for entry in visitor.get(f"{board}strict=1").json()["entries"]} == strict


def test_players_are_still_signed_in_and_a_banned_one_is_not(site):
    players = {who: Bot(site.server.url, site.cookies[who]).get("/api/me").json()["player"] for who in site.cookies}
    assert players["meera"]["name"] == ACCOUNTS["meera"]
    assert players["guest"]["guest"]
    assert {who for who, player in players.items() if not player} == {"visitor", "banned"}


def test_an_account_still_logs_in(site):
    browser = Bot(site.server.url)
    browser.submit("/accounts/login/", {"username": ACCOUNTS["meera"], "password": PASSWORD})
    assert browser.get(f"/api/games/{site.games['meera won a duel']['id']}").json()["status"] == "won"


def test_a_guest_wins_the_daily_that_they_began_before_the_upgrade(site):
    guest, begun = Bot(site.server.url, site.cookies["guest"]), site.games["guest is half way through today"]
    assert guest.start(suits=1, daily="today")["id"] == begun["id"]
    state = guest.play(begun, begun["rest_of_line"])
    assert (state["status"], state["ranked"], state["undos"], state["hints"]) == ("won", True, 1, 1)
    entry = guest.get(f"/api/deals/{begun['deal']['id']}/leaderboard").json()["you"]
    assert (entry["game"], entry["status"], entry["score"]) == (begun["id"], "won", state["score"])
    by_the_released_rule = 10 + 80 + round(100 * begun["deal"]["par"] / state["moves"])
    assert guest.get(f"/api/games/{begun['id']}").json()["points"] == by_the_released_rule


def test_a_challenge_that_was_open_is_played_to_its_close(site):
    invited, playing = (Bot(site.server.url, site.cookies[who]) for who in ("asha", "other"))
    begun = site.games["other is playing a challenge"]
    code = playing.get(f"/api/games/{begun['id']}").json()["challenge"]["code"]
    playing.play(begun, [["deal"], ["undo"], *begun["rest_of_line"]])
    invited.play(invited.start(challenge=code), [["deal"], ["resign"]])
    eventually(lambda: not invited.get(f"/api/challenges/{code}").json()["open"])
    entries = invited.get(f"/api/challenges/{code}").json()["entries"]
    assert [entry["status"] for entry in entries] == ["won", "won", "resigned"]
    assert [entry["name"] for entry in entries[::2]] == [ACCOUNTS["meera"], ACCOUNTS["asha"]]


def test_a_released_game_is_played_on_to_a_win(site):
    player, source = Bot(site.server.url, site.cookies["guest"]), site.games["guest let an old daily expire"]
    state = player.play(player.start(game=source["id"], at=30), source["rest_of_line"])
    assert (state["status"], state["ranked"], state["seq"]) == ("won", False, 30 + len(source["rest_of_line"]))


def test_the_released_docs_bot_plays_a_daily(site):
    entry = json.loads(run_python(site.examples["bot"], site.server.url))
    assert entry["hints"] >= entry["moves"] > 0


def test_the_audit_is_clean(site):
    assert "Differences: 0" in site.server.run("audit").stdout


def test_the_server_logged_no_fault(site):
    lines = [json.loads(line) for line in site.server.log.read_text().splitlines()]
    assert [line for line in lines if line["level"] != "info"] == []


def test_what_was_left_open_has_ended_when_the_site_is_upgraded_a_week_later(tmp_path):
    notes, server = sites.stored_notes("sqlite"), sites.server_on(tmp_path, None, moment="2026-03-09T12:00:00+00:00")
    sites.restore(server, sites.stored_sql("sqlite"))
    daily = notes["games"]["guest is half way through today"]
    with server:
        guest, other = (Bot(server.url, notes["cookies"][who]) for who in ("guest", "other"))
        entry = eventually(lambda: guest.get(f"/api/deals/{daily['deal']['id']}/leaderboard").json()["you"])
        game = other.get(f"/api/games/{notes['games']['other is playing a challenge']['id']}").json()
        challenge = other.get(f"/api/challenges/{game['challenge']['code']}").json()
    assert (entry["game"], entry["status"]) == (daily["id"], "expired")
    assert (challenge["open"], [entry["status"] for entry in challenge["entries"]]) == (False, ["won", "expired"])
    server.run("audit")


def test_the_released_docs_library_example_holds():
    assert run_python(sites.stored_notes("sqlite")["examples"]["library"]) == ""


def test_a_released_record_verifies(tmp_path):
    notes = sites.stored_notes("sqlite")
    question = ["json", "meera", f"/api/games/{notes['games']['meera won an old daily with help']['id']}/record"]
    record = notes["answers"][notes["questions"].index(question)]["body"]
    (tmp_path / "game.json").write_text(json.dumps(record))
    verdict = json.loads(sites.server_on(tmp_path, None).run("verify", "game.json").stdout)
    assert verdict["status"] == "won"
    assert list(differences(record["result"], verdict)) == []
