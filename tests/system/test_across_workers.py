"""Two players on different workers, with no sticky session."""

import re

from tests.server import Bot, ask, command_for, reply
from tests.system.crowd import SEED
from tests.system.notifications import hear
from tests.system.observing import stored_actions, winning_line


def test_a_result_on_one_worker_lands_on_a_board_watched_on_the_other(site):
    first, second = site.servers
    assert site.is_live()
    bot = Bot(site.url)
    game = bot.start(suits=1, seed="across workers")
    with Bot(site.url).at(second).open(f"/ws/deals/{game['deal']['id']}") as board:
        assert reply(board)["total"] == 0
        assert bot.at(first).play(game, winning_line(first, game))["status"] == "won"
        [entry] = hear(board, lambda message: message["total"])["entries"]
    assert (entry["game"], entry["status"]) == (game["id"], "won")


def test_a_race_runs_between_workers(site):
    first, second = site.servers
    host, rival = Bot(site.url), Bot(site.url)
    race = host.post("/api/challenges", {"suits": 1, "race": True}).raise_for_status().json()
    path = f"/api/challenges/{race['code']}"
    rival.start(suits=1, seed=SEED)
    host, rival = host.at(first), rival.at(second)
    with host.open(race["socket"]) as hosts_view, rival.open(race["socket"]) as rivals_view:
        reply(hosts_view), reply(rivals_view)
        rival.post(f"{path}/join").raise_for_status()
        hear(hosts_view, lambda lobby: len(lobby["waiting"]) == 2)
        host.post(f"{path}/start").raise_for_status()
        hear(rivals_view, lambda lobby: len(lobby["entries"]) == 2)

        hosts_game, rivals_game = (bot.start(challenge=race["code"]) for bot in (host, rival))
        line = winning_line(first, hosts_game)
        moves = rival.play(rivals_game, line[:5])["moves"]
        hear(hosts_view, lambda race: any(entry["moves"] == moves for entry in race["entries"]))
        host.play(hosts_game, line)
        hear(rivals_view, lambda race: race["entries"][0]["status"] == "won")
        rival.play(rivals_game, [["resign"]])
        podium = hear(hosts_view, lambda race: not race["open"])["entries"]
    assert [(entry["status"], entry["you"]) for entry in podium] == [("won", True), ("resigned", False)]


def test_two_tabs_on_two_workers_apply_an_action_once(site):
    bot = Bot(site.url)
    game = bot.start(suits=1, seed=SEED)
    first, second = (bot.at(worker) for worker in site.servers)
    with first.open(game["socket"]) as one, second.open(game["socket"]) as other:
        reply(one), reply(other)
        won, lost = (ask(socket, command_for(["deal"], 0)) for socket in (one, other))
    assert (lost["code"], lost["state"]["columns"]) == ("stale", won["columns"])
    assert stored_actions(site.servers[0], game) == [["deal"]]


def test_logging_out_on_one_worker_closes_the_socket_on_the_other(site):
    first, second = site.servers
    bot = Bot(site.url)
    password = {"password1": "eight long legs", "password2": "eight long legs"}
    assert bot.submit("/accounts/register/", {"username": "Meera", **password}).is_redirect
    game = bot.start(suits=1, seed=SEED)
    with bot.at(second).open(game["socket"]) as socket:
        reply(socket)
        assert bot.at(first).submit("/accounts/logout/", {}).is_redirect
        assert reply(socket)["code"] == "forbidden"


def test_caddy_sends_the_static_files_itself_and_nothing_else_from_their_folder(site):
    bot = Bot(site.url)
    path = re.search(r'src="(/static/[^"]+\.js)"', bot.get("/").text)[1]
    ours, theirs = bot.get(path), bot.at(site.servers[0]).get(path)
    assert (ours.headers["Server"], ours.headers["Content-Encoding"]) == ("Caddy", "gzip")
    assert "javascript" in ours.headers["Content-Type"]
    assert (ours.text, ours.headers["Cache-Control"]) == (theirs.text, theirs.headers["Cache-Control"])
    for path in ("/secret-key", "/static/%2e%2e/secret-key", "/static/", "/metrics"):
        assert bot.get(path).status_code == 404
