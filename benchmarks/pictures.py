"""What a link's picture costs, and whether drawing holds up moves: ``python -m benchmarks.pictures``."""

import itertools
import re
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

import psutil
from websockets.sync.client import ClientConnection

from benchmarks.report import percentile, print_table
from benchmarks.sites import site
from tests.server import Bot, Server, ask, command_for, reply

PICTURES = 40
NAMES = ("Meera", "The Greater Bengaluru Retired Teachers’ Spider Cup", "अखिल भारतीय सेवानिवृत्त शिक्षक संघ की प्रतियोगिता")


def new_pictures(server: Server, count: int) -> list[str]:
    """The addresses of tournaments' pictures, which have the longest texts, in both languages."""
    addresses = []
    for title, language in itertools.islice(itertools.cycle(itertools.product(NAMES, ("en", "hi"))), count):
        bot = Bot(server.url)
        held = bot.post("/api/tournaments", {"title": title, "suits": 1, "rounds": 3, "minutes": 10, "name": "Asha"})
        page = bot.http.get(held.raise_for_status().json()["url"], headers={"Accept-Language": language}).text
        addresses += re.findall(r'"og:image" content="([^"]+)"', page)
    return addresses


def cpu_ms(server: Server) -> float:
    """With the pools' processes."""
    process = psutil.Process(server.process.pid)
    return 1000 * sum(sum(each.cpu_times()[:2]) for each in [process, *process.children(recursive=True)])


def fetch(server: Server, chat: Bot, addresses: list[str]) -> list[str]:
    cpu, waits, sizes = cpu_ms(server), [], []
    for address in addresses:
        began = time.perf_counter()
        sizes.append(len(chat.get(address).raise_for_status().content))
        waits.append(1000 * (time.perf_counter() - began))
    each = (cpu_ms(server) - cpu) / len(addresses)
    return [f"{each:.0f} ms", f"{percentile(waits, 0.5):.0f} ms", f"{max(waits):.0f} ms", f"{max(sizes) / 1000:.0f} kB"]


def moves_until(done: Callable[[], bool], socket: ClientConnection, seqs: "itertools.count[int]") -> list[str]:
    waits = []
    while not done():
        seq, began = next(seqs), time.perf_counter()
        answer = ask(socket, command_for(["undo"] if seq % 2 else ["deal"], seq))
        waits.append(1000 * (time.perf_counter() - began))
        assert answer["seq"] == seq + 1, answer
        time.sleep(0.02)
    return [f"{percentile(waits, part):.1f} ms" for part in (0.5, 0.99)]


def main() -> None:
    with site("SQLite") as server, server, ThreadPoolExecutor(1) as crawler:
        first, *addresses = new_pictures(server, 1 + 2 * PICTURES)
        chat, player, seqs = Bot(server.url), Bot(server.url), itertools.count()
        cases = {"The first, with its process": [first], "New": addresses[:PICTURES], "Cached": addresses[:PICTURES]}
        rows = ([name, *fetch(server, chat, wanted)] for name, wanted in cases.items())
        print_table(["Picture", "Mean CPU", "Median wait", "Longest wait", "Largest"], rows)

        with player.open(player.start(suits=1, daily="today")["socket"]) as socket:
            reply(socket)
            alone = moves_until(crawler.submit(time.sleep, 4).done, socket, seqs)
            drawing = crawler.submit(fetch, server, chat, addresses[PICTURES:])
            beside = moves_until(drawing.done, socket, seqs)
            drawing.result()
        print_table(["A move", "Median", "99th percentile"], [["Alone", *alone], ["While pictures are drawn", *beside]])


if __name__ == "__main__":
    main()
