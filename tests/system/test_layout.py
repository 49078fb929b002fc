"""Pages, sockets and the worker as Compose runs them."""

from tests.server import Bot, eventually, query, reply
from tests.system.crowd import SEED
from tests.system.notifications import hear
from tests.system.observing import metric, probe


def test_sockets_go_to_one_server_and_pages_to_the_other(site):
    pages, sockets = site.servers
    bot = Bot(site.url)
    game = bot.start(suits=1, seed=SEED)

    def apart():
        before = metric(sockets, "requests_total")
        with bot.open(game["socket"]) as socket:
            reply(socket), bot.get("/")
            seen = [metric(server, "sockets", kind="game") for server in (pages, sockets)]
        return seen == [0, 1] and metric(sockets, "requests_total") == before

    # Caddy may still be finding out that a server which another test stopped is back.
    eventually(apart)


def test_a_request_wakes_the_worker_and_the_workers_result_reaches_a_socket(site):
    """The site's jobs and live pages do not poll."""
    assert site.is_live()
    bot = Bot(site.url)
    match = eventually(lambda: (made := bot.post("/api/matches", {"suits": 1, "bot": 1})).is_success and made.json())
    eventually(lambda: not query(site.worker, "SELECT 1 FROM challenges_pendingbotgame"))
    with bot.open(match["socket"]) as standings:
        query(site.worker, "UPDATE challenges_challenge SET closes_at = now() WHERE code = %s", match["code"])
        hear(standings, lambda message: not message["open"])


def test_with_no_worker_games_play_and_their_results_show_and_the_rest_waits(site):
    site.worker.stop(kill=True)
    bot = Bot(site.url)
    game = bot.start(suits=1, seed="no worker")
    bot.play(game, [["deal"], ["resign"]])
    assert bot.get(f"/api/games/{game['id']}").json()["entry"]["rank"] == 1
    review, packed = f"/api/games/{game['id']}/review", "SELECT packed FROM play_game WHERE id = %s"
    assert (bot.get(review).json()["status"], query(site.worker, packed, game["id"])) == ("pending", [(False,)])
    site.worker.start()
    eventually(lambda: bot.get(review).json()["status"] == "ready")
    eventually(lambda: query(site.worker, packed, game["id"]) == [(True,)])


def test_a_command_tells_the_servers_what_it_changed(site):
    bot = Bot(site.url)
    game = bot.start(suits=1, seed=SEED)
    assert site.is_live()
    with bot.open(game["socket"]) as socket:
        reply(socket)
        site.worker.python(f"p = Game.objects.get(pk={game['id']!r}).player; p.is_active = False; p.save()")
        assert reply(socket)["code"] == "forbidden"


def test_the_worker_answers_probes_and_no_page(site):
    statuses = [probe(site.worker, path).status_code for path in ("/healthz", "/readyz", "/", "/api/me")]
    assert statuses == [200, 200, 404, 404]
    assert metric(site.worker, "requests_total", status="404") == 0


def test_with_every_server_down_caddy_says_so(site):
    bot = Bot(site.url)
    for server in site.servers:
        server.stop(kill=True)
    page, api = bot.get("/"), bot.get("/api/me")
    assert (page.status_code, api.status_code in (502, 503)) == (502, True)
    assert ("offline" in page.text, page.headers["Content-Type"]) == (True, "text/html; charset=utf-8")
    assert (api.json()["code"], api.headers["Retry-After"]) == ("unavailable", "5")
    site.mend()
    eventually(lambda: bot.get("/").is_success)
