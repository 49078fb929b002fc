import signal

from tests.server import Bot, eventually
from tests.system.crowd import SEED, Crowd
from tests.system.notifications import hear
from tests.system.observing import metric, probe, winning_line


def a_newcomer_plays(site):
    bot = Bot(site.url)
    game = bot.start(suits=1, seed=SEED)
    return bot.play(game, winning_line(site.servers[0], game)[:3])["seq"] == 3


def test_games_go_on_without_redis_and_live_updates_return_with_it(site):
    first, second = site.servers
    with Crowd(first, site.url) as crowd:
        bot = Bot(site.url)
        game = bot.start(suits=1, seed="redis returns")
        with bot.at(second).open(f"/ws/deals/{game['deal']['id']}") as board:
            failures = metric(second, "broadcast_failures_total")
            site.redis.stop(kill=True)
            crowd.plays_on()
            assert a_newcomer_plays(site)
            assert [probe(worker, "/readyz").status_code for worker in site.servers] == [200, 200]
            eventually(lambda: metric(second, "broadcast_failures_total") > failures)

            site.redis.start()
            assert site.is_live()
            bot.at(first).play(game, [["deal"], ["resign"]])
            assert hear(board, lambda message: message["total"])["entries"][0]["game"] == game["id"]
    assert {player.connections for player in crowd.players} == {1}


def test_games_go_on_while_redis_hangs(site):
    with Crowd(site.servers[0], site.url) as crowd:
        site.redis.process.send_signal(signal.SIGSTOP)
        try:
            assert a_newcomer_plays(site)
            crowd.plays_on()
        finally:
            site.redis.process.send_signal(signal.SIGCONT)
    assert site.is_live()


def test_a_worker_starts_without_redis_and_joins_in_later(site):
    site.redis.stop(kill=True)
    late = site.servers[1]
    late.stop()
    late.start()
    bot = Bot(site.url)
    game = bot.start(suits=1, seed=SEED)
    assert bot.at(late).play(game, [["deal"]])["seq"] == 1
    site.redis.start()
    assert site.is_live()
