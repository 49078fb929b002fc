"""Asks a site questions, in the same way whichever code serves it. A question is `[kind, asker, subject]`."""

import json
import shlex

from prometheus_client.parser import text_string_to_metric_families

from tests.server import Bot, reply
from tests.upgrade.sites import METRICS_TOKEN


def answers_of(server, cookies, questions):
    """One answer for each question. `cookies` holds each asker's."""
    askers = {name: Bot(server.url, theirs) for name, theirs in cookies.items()}
    answers = [_ASK[kind](server, askers[asker], subject) for kind, asker, subject in questions]
    # Links hold the port, which differs from run to run.
    return json.loads(json.dumps(answers).replace(server.url, "http://site"))


def _json(server, asker, path):
    response = asker.get(path)
    is_json = "json" in response.headers.get("Content-Type", "")
    return {"status": response.status_code, "body": response.json() if is_json else None}


def _page(server, asker, path):
    response = asker.get(path)
    return {"status": response.status_code, "location": response.headers.get("Location")}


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


_ASK = {"json": _json, "page": _page, "socket": _socket, "command": _command, "metrics": _metrics}
