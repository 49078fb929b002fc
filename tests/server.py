"""A real `spiderhub serve` on scratch storage, and a bot that plays on it."""

import json
import os
import re
import select
import sqlite3
import ssl
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path

import httpx
import psycopg
from websockets.sync.client import connect

from tests.outside import ROOT

PATIENCE = 60
"""Seconds before a wait is called a failure. Nothing that works comes near it."""

_ANY_CERTIFICATE = httpx.create_ssl_context(verify=False)
# The threaded socket client reads and writes one TLS connection from two threads. Under TLS 1.3, a session ticket that
# arrives during its first write can hang it past every timeout, about once in 400 connections.
_ANY_CERTIFICATE.maximum_version = ssl.TLSVersion.TLSv1_2


def eventually(check):
    """The first true value that `check` gives."""
    deadline = time.monotonic() + PATIENCE
    while not (value := check()):
        assert time.monotonic() < deadline, "the condition never came true"
        time.sleep(0.05)
    return value


def command_for(action, seq):
    """The socket message for an action in its JSON form."""
    return {"type": action[0], "seq": seq, **dict(zip(("from", "to", "count"), action[1:], strict=False))}


class Server:
    """Keyword arguments in capitals are environment variables. It keeps its port across `stop` and `start`."""

    def __init__(self, data, program=(sys.executable, str(ROOT / "manage.py")), command=("serve",), **settings):
        self.command = command
        self.data, self.program, self.port, self.process = Path(data), program, 0, None
        ours = ("SPIDERHUB_", "DATABASE_URL", "REDIS_URL", "EMAIL_URL", "DJANGO_", "PYTHONDONTWRITEBYTECODE")
        self.env = {name: value for name, value in os.environ.items() if not name.startswith(ours)} | {
            "SPIDERHUB_DATA": str(data),
            "SPIDERHUB_DEAL_SECRET": "the tests' secret",
            "SPIDERHUB_RATE_LIMITS": "off",
            "SPIDERHUB_PREPARE_AHEAD": "off",
            "no_proxy": "*",
            **settings,
        }
        self.data.mkdir(parents=True, exist_ok=True)
        self.log = self.data / f"server-{id(self)}.log"
        self._log_read_to = 0

    def __enter__(self):
        return self.start()

    def __exit__(self, *error):
        self.stop()

    def launch(self):
        with self.log.open("a") as log:
            arguments = [*self.program, *self.command, "--port", str(self.port)]
            self.process = subprocess.Popen(
                arguments, env=self.env, cwd=self.data, stdout=subprocess.PIPE, stderr=log, text=True
            )

    def wait(self):
        assert select.select([self.process.stdout], [], [], 2 * PATIENCE)[0], (
            f"it never started: {self.log.read_text()}"
        )
        found = re.search(r"http://[\d.]+:(\d+)", self.process.stdout.readline())
        assert found, self.log.read_text()
        self.url, self.port = found[0], int(found[1])
        return self

    def start(self):
        self.launch()
        return self.wait()

    def stop(self, *, kill=False):
        if self.process:
            self.process.kill() if kill else self.process.terminate()
            self.process.communicate(timeout=PATIENCE)
            self.process = None

    def new_errors(self):
        """What it has logged as an error since it was last asked: a 500, or a crash in a socket or a job."""
        with self.log.open() as log:
            log.seek(self._log_read_to)
            lines, self._log_read_to = log.read().splitlines(), log.tell()
        return [line for line in lines if re.search(r'"level": ?"(error|critical)"', line)]

    def run(self, *arguments, check=True, **settings):
        """Run another command on the same storage. Keyword arguments are further environment variables."""
        command, env = [*self.program, *arguments], self.env | settings
        done = subprocess.run(command, env=env, cwd=self.data, capture_output=True, text=True, timeout=PATIENCE)
        assert not check or done.returncode == 0, done.stderr
        return done

    def python(self, code):
        """Run code in Django's shell on the same storage, with the models imported, and give what it printed."""
        return self.run("shell", "--verbosity", "0", "--command", code).stdout

    def winning_line(self, deal_id):
        [(line,)] = query(self, "SELECT CAST(line AS text) FROM deals_deal WHERE id = %s", deal_id)
        return json.loads(line)


class Bot:
    """A player over HTTP and websockets. Given a browser's cookies, it is that browser's player.

    `origin` is the site's address, where that is not `url`. `source` is the loopback address that it calls from.
    """

    def __init__(self, url, cookies=None, *, origin=None, source=None):
        self.url, self.origin = url, origin or url
        transport = httpx.HTTPTransport(verify=_ANY_CERTIFICATE, local_address=source)
        self.http = httpx.Client(base_url=url, cookies=cookies, timeout=PATIENCE, trust_env=False, transport=transport)
        self.http.get("/api/me")

    def at(self, server):
        """The same player, going straight to one worker of the site."""
        return Bot(server.url, self.cookies, origin=server.env.get("SPIDERHUB_URL"))

    @property
    def cookies(self):
        return {cookie.name: cookie.value for cookie in self.http.cookies.jar}

    def get(self, path):
        return self.http.get(path)

    def post(self, path, body=None):
        return self.http.post(path, json=body or {}, headers=self._proof)

    def submit(self, path, fields, headers=None):
        """Send a page's form."""
        return self.http.post(path, data=fields, headers=self._proof | (headers or {}))

    @property
    def _proof(self):
        return {"X-CSRFToken": self.cookies["csrftoken"], "Origin": self.origin}

    def start(self, **body):
        """As the page does, it asks again while the deal is being proved, or a worker or the database is away."""
        deadline = time.monotonic() + PATIENCE
        while True:
            try:
                return self.post("/api/games", body).raise_for_status().json()
            except (httpx.NetworkError, httpx.RemoteProtocolError, httpx.HTTPStatusError) as error:
                answer = getattr(error, "response", None)
                passing = answer is None or (answer.status_code in (502, 503, 504) and '"busy"' not in answer.text)
                if not passing or time.monotonic() > deadline:
                    raise
            time.sleep(0.1)

    def open(self, path, **options):
        headers = {"Cookie": "; ".join(f"{name}={value}" for name, value in self.cookies.items())}
        address = self.url.replace("http", "ws", 1) + path
        usual = {"origin": self.origin, "additional_headers": headers, "proxy": None, "open_timeout": PATIENCE}
        secure = {"ssl": _ANY_CERTIFICATE} if address.startswith("wss:") else {}
        return connect(address, **{**usual, **secure, "ping_interval": None, **options})

    def play(self, game, actions):
        """Play on from wherever the game is, and give its last state."""
        with self.open(game["socket"]) as socket:
            state = reply(socket)
            for action in actions:
                state = ask(socket, command_for(action, state["seq"]))
                assert state["type"] == "state", state
            return state


def reply(socket):
    """The next message, passing over notices about other tabs."""
    while (message := json.loads(socket.recv(PATIENCE)))["type"] == "elsewhere":
        pass
    return message


def ask(socket, command):
    socket.send(json.dumps(command))
    return reply(socket)


def query(server, sql, *values):
    """The rows that a statement gives, read from the database itself. Values are marked with %s."""
    if url := server.env.get("DATABASE_URL"):
        with psycopg.connect(url) as connection:
            cursor = connection.execute(sql, values)
            return cursor.fetchall() if cursor.description else []
    with closing(sqlite3.connect(server.data / "spiderhub.sqlite3", timeout=PATIENCE)) as connection, connection:
        return connection.execute(sql.replace("%s", "?"), values).fetchall()
