"""Asks a site questions, in the same way whichever code serves it. A question is `[kind, asker, subject]`."""

import csv
import io
import json
import shlex

from prometheus_client.parser import text_string_to_metric_families

from tests.server import Bot, reply
from tests.upgrade.sites import METRICS_TOKEN


class Program(Bot):
    """A player who sends a token."""

    def __init__(self, url, token):
        super().__init__(url)
        self._bearer = {"Authorization": f"Bearer {token}"}
        self.http.headers.update(self._bearer)

    def open(self, path, **options):
        return super().open(path, origin=None, additional_headers=self._bearer, **options)


def answers_of(server, notes):
    """One answer for each of the notes' questions, asked with their cookies and tokens."""
    askers = {name: Bot(server.url, cookies) for name, cookies in notes["cookies"].items()}
    askers |= {name: Program(server.url, token) for name, token in notes.get("tokens", {}).items()}
    answers = [_ASK[kind](server, askers[asker], subject) for kind, asker, subject in notes["questions"]]
    # Links hold the port, which differs from run to run.
    return json.loads(json.dumps(answers).replace(server.url, "http://site"))


def _json(server, asker, path):
    response = asker.get(path)
    is_json = "json" in response.headers.get("Content-Type", "")
    return {"status": response.status_code, "body": response.json() if is_json else None}


def _page(server, asker, path):
    response = asker.get(path)
    return {"status": response.status_code, "location": response.headers.get("Location")}


def _cells(server, asker, path):
    return list(csv.reader(io.StringIO(asker.get(path).raise_for_status().content.decode("utf-8-sig"))))


def _socket(server, asker, path):
    with asker.open(path) as socket:
        return reply(socket)


def _command(server, asker, line):
    return json.loads(server.run(*shlex.split(line)).stdout)


def _metrics(server, asker, path):
    """Each metric's type and the labels of its series, without their values."""
    text = asker.http.get(path, headers={"Authorization": f"Bearer {METRICS_TOKEN}"}).raise_for_status().text
    return {
        family.name: {"type": family.type, "series": dict.fromkeys(map(_series, family.samples), True)}
        for family in text_string_to_metric_families(text)
        if family.name.startswith("spiderhub_") and not family.name.endswith("_created")
    }


def _series(sample):
    labels = ",".join(f"{name}={value}" for name, value in sorted(sample.labels.items()) if name != "le")
    return f"{sample.name}{{{labels}}}"


_ASK = {"json": _json, "page": _page, "csv": _cells, "socket": _socket, "command": _command, "metrics": _metrics}
