"""A client that openapi-python-client generates from the served description works against the site."""

import subprocess
import sys
from importlib import import_module

import httpx
from django.test import Client

from tests.server import PATIENCE
from tests.spiderhub.accounts.helpers import registered


def ask_the_site(request):
    headers = {"Authorization": request.headers["Authorization"]}
    path = request.url.raw_path.decode()
    response = Client().generic(request.method, path, request.content, "application/json", headers=headers)
    return httpx.Response(response.status_code, headers=dict(response.headers), content=response.content)


def test_a_generated_client_starts_a_game(asha, tmp_path, monkeypatch):
    (tmp_path / "openapi.json").write_bytes(Client().get("/api/openapi.json").content)
    (tmp_path / "config.yaml").write_text("post_hooks: []")
    # A warning means that a route or a type was left out of the client.
    options = "--path openapi.json --config config.yaml --meta none --output-path generated --fail-on-warning"
    command = [sys.executable, "-m", "openapi_python_client", "generate", *options.split()]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=3 * PATIENCE)
    assert done.returncode == 0, done.stdout + done.stderr

    monkeypatch.syspath_prepend(tmp_path)
    names = ("", ".models", ".api.play.play_start", ".api.play.play_game")
    package, models, start, read = (import_module(f"generated{name}") for name in names)
    token, transport = registered(asha).do("/api/me/token")["token"], httpx.MockTransport(ask_the_site)
    with package.AuthenticatedClient("http://testserver", token=token, httpx_args={"transport": transport}) as client:
        game = start.sync(client=client, body=models.NewGame.from_dict({"suits": 1, "daily": "today"}))
        assert (game.ranked, game.deal.suits) == (True, 1)
        assert read.sync(game.id, client=client).status == "playing"
        assert read.sync("nonesuch", client=client).code == "not_found"
