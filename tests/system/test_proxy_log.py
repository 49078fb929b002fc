import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from types import SimpleNamespace

import httpx

from tests.server import PATIENCE, eventually
from tests.system.caddy import Caddy

SECRET_HEADERS = {"X-CSRFToken": "the-token", "Idempotency-Key": "the-token"}
"""With these, a visitor's POST can be sent again as the guest whom it made."""


class DyingWorker(BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_response(200)
        self.end_headers()

    def do_POST(self):
        self.close_connection = True


def test_caddy_logs_a_failed_request_without_its_token(tmp_path):
    with HTTPServer(("127.0.0.1", 0), DyingWorker) as worker:
        threading.Thread(target=worker.serve_forever, daemon=True).start()
        caddy = Caddy(tmp_path)
        caddy.pages = caddy.sockets = SimpleNamespace(port=worker.server_port, data=tmp_path)
        with caddy, httpx.Client(base_url=caddy.url, verify=False, trust_env=False, timeout=PATIENCE) as web:
            for path in ("/accounts/link/the-token/", "/accounts/reset/MQ/the-token/"):
                assert web.post(path, headers=SECRET_HEADERS).status_code == 502
            eventually(lambda: "/accounts/reset/" in caddy.log.read_text())
        worker.shutdown()
    assert "/accounts/link/" in caddy.log.read_text()
    assert "the-token" not in caddy.log.read_text()
