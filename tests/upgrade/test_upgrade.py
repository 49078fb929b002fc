"""The sites that the releases made open under today's code. Nothing here may import from `spiderhub`."""

import copy
import html
import json
import os
import subprocess
import sys
from types import SimpleNamespace

import pytest

from game.records import verify
from tests.outside import ROOT
from tests.server import PATIENCE, Bot, eventually
from tests.system.observing import query
from tests.upgrade import sites
from tests.upgrade.answers import Program, answers_of
from tests.upgrade.comparing import differences
from tests.upgrade.release import COMMITS
from tests.upgrade.second_story import NOTICE, REASONS
from tests.upgrade.story import ACCOUNTS, PASSWORD

FIRST, SECOND = ([(release, database) for database in sites.DATABASES] for release in COMMITS)
second_site = pytest.mark.parametrize("site", SECOND, indirect=True, ids="-".join, scope="module")


@pytest.fixture(scope="module", params=[*SECOND, *FIRST], ids="-".join)
def site(request, tmp_path_factory):
    """The upgraded site, with the answers that it gave `today` before any test could change it."""
    notes = sites.stored_notes(*request.param)
    with sites.upgraded(*request.param, tmp_path_factory.mktemp("site")) as server:
        sites.wait_for_packing(server)
        eventually(lambda: not query(server, "SELECT 1 FROM play_game WHERE peeks IS NULL OR board_due"))
        yield SimpleNamespace(release=request.param[0], server=server, today=answers_of(server, notes), **notes)


def changes(questions, released, today):
    answers = zip(questions, released, today, strict=True)
    return [change for question, *pair in answers for change in differences(*pair, f"{' '.join(question)}: ")]


def run_python(code, *arguments, **variables):
    command, direct = [sys.executable, "-c", code, *arguments], os.environ | {"no_proxy": "*"} | variables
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


def test_friends_have_a_tally_of_what_they_played_before_the_upgrade(site):
    """Asha won a daily and, on the second site, a match; lost a duel; and won a daily. One with no move is left out."""
    won = {"first": 2, "second": 3}[site.release]
    for who, other, expected in (("asha", "meera", [won, 1, 0, 1]), ("meera", "asha", [1, won, 0, -1])):
        rivals = Bot(site.server.url, site.cookies[who]).get("/api/me/rivals").json()["rivals"]
        [rival] = [each for each in rivals if each["name"] == ACCOUNTS[other]]
        assert [rival[name] for name in ("won", "lost", "drawn", "streak")] == expected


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
    # The first release gave 10 for playing. The second gave one for each card turned, and took one off for a hint.
    by_the_released_rule = {"first": 10, "second": 44 - 1}[site.release] + 80
    by_the_released_rule += round(100 * begun["deal"]["par"] / state["moves"])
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
    """The second release's has a token. The first's plays as a guest, and so must expect its fourth hint's refusal."""
    if site.release == "second":
        entry = json.loads(run_python(site.examples["bot"], site.server.url, BOT_TOKEN=site.tokens["newcomer"]))
        assert entry["moves"] > entry["hints"] > 3
    else:
        upgraded = site.examples["bot"].replace('["actions"]', '.get("actions")')
        assert json.loads(run_python(upgraded, site.server.url))["hints"] == 3


@second_site
def test_a_token_still_signs_in_and_one_that_was_replaced_does_not(site):
    program, replaced = (Program(site.server.url, site.tokens[name]) for name in ("program", "revoked"))
    assert program.play(site.games["program won today"], [])["status"] == "won"
    assert replaced.get("/api/me").json()["code"] == "bad_token"


@second_site
def test_matches_have_left_the_statistics_for_a_record_of_their_own(site):
    asked = site.questions.index(["json", "asha", "/api/me/statistics"])
    was, now = (answers[asked]["body"] for answers in (site.answers, site.today))
    assert now["suits"]["1"]["played"] == was["suits"]["1"]["played"] - 2
    assert now["suits"]["1"]["matches"] == {"won": 1, "drawn": 1, "lost": 0}


@second_site
def test_a_match_that_was_in_play_is_decided_and_rated(site):
    meera, begun = Bot(site.server.url, site.cookies["meera"]), site.games["meera is playing a match"]
    before = meera.get("/api/ratings/1").json()["you"]
    assert meera.play(begun, begun["rest_of_line"])["status"] == "won"

    def own_entry():
        entries = meera.get(f"/api/challenges/{site.challenges['a match: in play']['code']}").json()["entries"]
        return next((entry for entry in entries if entry["you"] and entry.get("rating_change")), None)

    entry, after = eventually(own_entry), meera.get("/api/ratings/1").json()["you"]
    assert (entry["result"], entry["rating_before"], entry["rating"]) == ("won", before["rating"], after["rating"])
    assert (after["rating"] > before["rating"], after["matches"]) == (True, before["matches"] + 1)


@second_site
def test_a_tournament_that_was_open_is_played_to_its_end(site):
    guest, begun = Bot(site.server.url, site.cookies["guest"]), site.games["guest is playing a round"]
    guest.play(begun, begun["rest_of_line"])
    path = f"/api/tournaments/{site.tournaments['open']['code']}"
    eventually(lambda: guest.get(path).json()["over"])
    rows = {row["name"]: (row["rank"], row["rounds"]) for row in guest.get(path).json()["table"]}
    assert rows == {ACCOUNTS["asha"]: (1, [2, 1]), "Guest of the cup": (1, [1, 2])}


@second_site
def test_a_clubs_old_link_admits_a_member_whose_daily_then_counts(site):
    newcomer, club = Bot(site.server.url), site.clubs["weekly"]
    newcomer.post("/api/clubs/join", {"invite": club["invite"], "name": "Latecomer"}).raise_for_status()
    game = newcomer.start(suits=1, daily="today")
    newcomer.play(game, [*site.server.winning_line(game["deal"]["id"])[:25], ["resign"]])
    points = newcomer.get(f"/api/games/{game['id']}").json()["points"]
    [row] = [row for row in newcomer.get(f"/api/clubs/{club['id']}").json()["table"] if row["you"]]
    assert (row["name"], row["days"]) == ("Latecomer", {"2026-03-02": points})


@second_site
def test_a_casual_game_that_is_sent_again_is_not_stored_again(site):
    asha, name = Bot(site.server.url, site.cookies["asha"]), "asha won a casual game"
    assert asha.post("/api/casual/games", site.casual[name]).json()["game"] == site.games[name]["id"]


@second_site
def test_the_operator_still_has_the_reports_the_flags_and_the_notice(site):
    operator = Bot(site.server.url, site.cookies["operator"])
    for path, texts in (
        ("/admin/moderation/report/", REASONS),
        ("/admin/moderation/flag/", site.flags),
        ("/", [NOTICE]),
    ):
        page = html.unescape(operator.get(path).raise_for_status().text)
        assert texts
        assert [text for text in texts if text not in page] == []


def test_the_audit_is_clean(site):
    assert "Differences: 0" in site.server.run("audit").stdout


def test_the_server_logged_no_fault(site):
    lines = [json.loads(line) for line in site.server.log.read_text().splitlines()]
    assert [line for line in lines if line["level"] != "info"] == []


@pytest.mark.parametrize("release", COMMITS)
def test_what_was_left_open_has_ended_when_the_site_is_upgraded_a_week_later(release, tmp_path):
    notes = sites.stored_notes(release, "sqlite")
    daily = notes["games"]["guest is half way through today"]
    with sites.upgraded(release, "sqlite", tmp_path, "2026-03-09T12:00:00+00:00") as server:
        guest, other = (Bot(server.url, notes["cookies"][who]) for who in ("guest", "other"))
        entry = eventually(lambda: guest.get(f"/api/deals/{daily['deal']['id']}/leaderboard").json()["you"])
        game = other.get(f"/api/games/{notes['games']['other is playing a challenge']['id']}").json()
        challenge = other.get(f"/api/challenges/{game['challenge']['code']}").json()
        if release == "second":
            assert_contests_have_ended(Bot(server.url, notes["cookies"]["asha"]), notes)
    assert (entry["game"], entry["status"]) == (daily["id"], "expired")
    assert (challenge["open"], [entry["status"] for entry in challenge["entries"]]) == (False, ["won", "expired"])
    server.run("audit")


def assert_contests_have_ended(asha, notes):
    champions = eventually(lambda: asha.get(f"/api/clubs/{notes['clubs']['weekly']['id']}").json()["champions"])
    assert [(each["to"], each["name"]) for each in champions] == [("2026-03-06", ACCOUNTS["asha"])]
    eventually(lambda: asha.get(f"/api/tournaments/{notes['tournaments']['open']['code']}").json()["over"])
    match = asha.get(f"/api/challenges/{notes['challenges']['a match: in play']['code']}").json()
    assert {entry["name"]: entry["result"] for entry in match["entries"]}[ACCOUNTS["meera"]] == "lost"


@pytest.mark.parametrize(("release", "printed"), [("first", ""), ("second", "Play0:")])
def test_the_released_docs_library_example_holds(release, printed):
    assert run_python(sites.stored_notes(release, "sqlite")["examples"]["library"])[:6] == printed


@pytest.mark.parametrize("release", COMMITS)
def test_a_released_record_verifies(release, tmp_path):
    notes = sites.stored_notes(release, "sqlite")
    question = ["json", "meera", f"/api/games/{notes['games']['meera won an old daily with help']['id']}/record"]
    record = notes["answers"][notes["questions"].index(question)]["body"]
    (tmp_path / "game.json").write_text(json.dumps(record))
    verdict = json.loads(sites.server_on(tmp_path, None).run("verify", "game.json").stdout)
    assert verdict["status"] == "won"
    assert list(differences(record["result"], verdict)) == []
