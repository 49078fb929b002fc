"""What an operator can see of a server: its rows, its metrics, its log and its solver processes."""

import json
import sqlite3
from contextlib import closing

import httpx
import psutil
import psycopg
from prometheus_client.parser import text_string_to_metric_families

from tests.server import PATIENCE

METRICS_TOKEN = "the-scrapers-token"


def query(server, sql, *values):
    """The rows that a statement gives, read from the database itself. Values are marked with %s."""
    if url := server.env.get("DATABASE_URL"):
        with psycopg.connect(url) as connection:
            cursor = connection.execute(sql, values)
            return cursor.fetchall() if cursor.description else []
    with closing(sqlite3.connect(server.data / "spiderhub.sqlite3", timeout=PATIENCE)) as connection, connection:
        return connection.execute(sql.replace("%s", "?"), values).fetchall()


def winning_line(server, game):
    [(line,)] = query(server, "SELECT CAST(line AS text) FROM deals_deal WHERE id = %s", game["deal"]["id"])
    return json.loads(line)


def stored_actions(server, game):
    steps = query(server, "SELECT seq, action FROM play_step WHERE game_id = %s ORDER BY seq", game["id"])
    assert [seq for seq, _ in steps] == list(range(len(steps)))
    return [json.loads(action) for _, action in steps]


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
