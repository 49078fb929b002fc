"""What an operator can see of a server: its rows, its metrics, its log and its solver processes."""

import json
import zlib

import httpx
import msgspec
import psutil
from prometheus_client.parser import text_string_to_metric_families

from tests.server import PATIENCE, query

METRICS_TOKEN = "the-scrapers-token"


def stored_actions(server, game):
    """The rows first, as the server reads them, in case the game is packed meanwhile."""
    rows = query(server, "SELECT seq, action FROM play_step WHERE game_id = %s ORDER BY seq", game["id"])
    actions = []
    for (data,) in query(server, "SELECT data FROM play_packedlog WHERE game_id = %s", game["id"]):
        codes, _ = msgspec.msgpack.decode(zlib.decompress(data[1:]))
        actions = [
            [("deal", "undo", "resign")[c]] if c < 3 else ["move", c // 10 % 10, c % 10, c // 100] for c in codes
        ]
    later = [(seq, json.loads(action)) for seq, action in rows if seq >= len(actions)]
    assert [seq for seq, _ in later] == list(range(len(actions), len(actions) + len(later)))
    return actions + [action for _, action in later]


def probe(server, path, **options):
    return httpx.get(server.url + path, timeout=PATIENCE, trust_env=False, verify=False, **options)


def metric(server, name, **labels):
    text = probe(server, "/metrics", headers={"Authorization": f"Bearer {METRICS_TOKEN}"}).raise_for_status().text
    samples = [sample for family in text_string_to_metric_families(text) for sample in family.samples]
    return sum(s.value for s in samples if s.name == f"spiderhub_{name}" and labels.items() <= s.labels.items())


def log_lines(server):
    """Every line is JSON, but for the one from Python's own process that tidies up after a killed server."""
    return [json.loads(line) for line in server.log.read_text().split("\n")[:-1] if "resource_tracker" not in line]


def solver_processes(server):
    children = psutil.Process(server.process.pid).children()
    return [child for child in children if "spawn_main" in " ".join(child.cmdline())]


def winning_line(server, game):
    return server.winning_line(game["deal"]["id"])
