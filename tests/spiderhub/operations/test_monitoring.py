import errno
import ipaddress
import json
import logging
import multiprocessing
import re
import sqlite3
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing

import pytest
from django.db import IntegrityError
from prometheus_client.parser import text_string_to_metric_families
from psycopg.errors import DiskFull

from spiderhub.deals.models import Deal
from spiderhub.operations.logs import JsonFormatter
from spiderhub.play.models import Game
from tests.server import PATIENCE

TOKEN = {"Authorization": "Bearer a token"}


def samples(client):
    families = text_string_to_metric_families(client.get("/metrics", headers=TOKEN).text)
    return {(s.name, *sorted(s.labels.values())): s.value for family in families for s in family.samples}


@pytest.mark.parametrize(
    ("token", "sent"),
    [
        ("", ""),
        ("", "Bearer "),
        ("a token", ""),
        ("a token", "Bearer a"),
        ("a token", "Basic a token"),
        ("a", "Bearer é"),
    ],
)
def test_without_the_token_there_are_no_metrics(asha, settings, token, sent):
    settings.METRICS_TOKEN = token
    assert asha.get("/metrics", headers={"Authorization": sent}).status_code == 404


def test_a_scraper_needs_neither_the_public_host_nor_https(asha, settings):
    settings.METRICS_TOKEN, settings.ALLOWED_HOSTS, settings.SECURE_SSL_REDIRECT = "a token", ["example.org"], True
    assert "spiderhub_actions_total" in asha.get("/metrics", headers=TOKEN | {"Host": "worker1:8000"}).text


def test_requests_are_counted_and_timed_by_route_with_no_label_of_the_clients(asha, settings):
    settings.METRICS_TOKEN = "a token"
    game = asha.start()
    before = samples(asha)
    for path in (f"/api/games/{game['id']}", "/api/games/madeup", "/madeup/"):
        asha.get(path)
    asha.generic("MADEUP", "/api/me")
    after = samples(asha)
    grown = {key: value - before.get(key, 0) for key, value in after.items()}
    assert grown["spiderhub_requests_total", "/api/games/<game_id>", "200", "GET"] == 1
    assert grown["spiderhub_requests_total", "/api/games/<game_id>", "404", "GET"] == 1
    assert grown["spiderhub_requests_total", "404", "GET", "other"] == 1
    assert grown["spiderhub_request_seconds_count", "/api/games/<game_id>"] == 2
    assert "madeup" not in str(after).lower()


def test_a_failed_request_is_logged_by_route_and_stack_without_its_path_or_row(asha, caplog, monkeypatch):
    game = asha.start()
    deck = Deal.objects.get().deck

    def fail(*arguments):
        raise IntegrityError(f"Failing row contains ({deck})")

    monkeypatch.setattr(Game.objects, "own", fail)
    asha.raise_request_exception = False
    assert asha.get(f"/api/games/{game['id']}?token=private").status_code == 500
    text = JsonFormatter().format(caplog.records[-1])
    line = json.loads(text)
    assert (line["route"], line["status"], line["error"]) == ("/api/games/<game_id>", 500, "IntegrityError")
    assert line["stack"][-1].endswith(" fail")
    assert not [secret for secret in (deck[:8], game["id"], "private") if secret in text]


@pytest.mark.parametrize(
    ("logger", "message", "arguments"),
    [
        ("daphne.server", "Exception inside application: %s", (ValueError("KS QS JS"),)),
        ("asyncio", "Task exception was never retrieved\nfuture: <Task exception=ValueError('KS QS JS')>", ()),
    ],
)
def test_what_a_library_quotes_is_left_out(logger, message, arguments):
    line = JsonFormatter().format(logging.LogRecord(logger, logging.ERROR, "", 0, message, arguments, None))
    assert "KS" not in line
    assert json.loads(line)["message"].startswith(message[:25])


def logged(error):
    record = logging.LogRecord("spiderhub", logging.WARNING, "", 0, "It failed", (), (type(error), error, None))
    return json.loads(JsonFormatter().format(record))


def test_a_full_disk_is_told_as_the_cause(tmp_path):
    with closing(sqlite3.connect(tmp_path / "small")) as small:
        small.execute("PRAGMA max_page_count = 1")
        with pytest.raises(sqlite3.OperationalError) as full:
            small.execute("CREATE TABLE cards (deck)")
    causes = [full.value, DiskFull("KS QS JS"), OSError(errno.ENOSPC, "KS QS JS", "/accounts/link/private")]
    for cause in causes:
        (error := IntegrityError("KS QS JS")).__cause__ = cause
        line = logged(error)
        assert "disk is full" in line["reason"]
        assert [each["error"] for each in line["causes"]] == [type(cause).__name__]
        assert not re.search("KS|private", str(line))


def test_a_failure_in_a_solver_process_is_logged_with_that_processes_stack():
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        line = logged(pool.submit(ipaddress.ip_address, "KS QS JS").exception())
    assert line["causes"][0]["stack"][-1].endswith(" ip_address")
    assert "KS" not in str(line)


_UNCAUGHT = """
import logging, threading, warnings
from spiderhub.operations import logs
logging.basicConfig()
logging.root.handlers[0].setFormatter(logs.JsonFormatter())
logs.capture_the_rest()
def fail(*anything):
    raise ValueError("KS QS JS")
warnings.warn("something")
(thread := threading.Thread(target=fail)).start()
thread.join()
type("Doomed", (), {"__del__": fail})()
fail()
"""


def test_warnings_and_uncaught_exceptions_are_json_too():
    log = subprocess.run([sys.executable, "-c", _UNCAUGHT], capture_output=True, text=True, timeout=PATIENCE).stderr
    assert [json.loads(line).get("error") for line in log.splitlines()] == [None, *["ValueError"] * 3]
    assert "KS" not in log
