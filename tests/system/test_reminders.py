"""A real server, with one push service that hangs and one that works."""

import re

from tests.push_service import HANG, Device, PushService
from tests.server import Bot, Server, eventually
from tests.zones import midday_zone


def subscribed_friend(server, host, device):
    friend = Bot(server.url)
    friend.submit(re.search(r"/friends/add/\w+/", host.get("/friends/").text)[0], {})
    friend.post("/api/me/push", device.subscription | {"time_zone": midday_zone()}).raise_for_status()
    return friend


def test_a_service_that_hangs_holds_up_no_other_and_no_stop_and_the_key_outlasts_a_restore(tmp_path):
    with PushService() as stuck, PushService() as working:
        stuck.status, phone = HANG, Device(working)
        with Server(tmp_path / "data", SPIDERHUB_PUSH_ORIGINS=f"{stuck.origin}, {working.origin}") as server:
            (host := Bot(server.url)).submit("/friends/begin/", {})
            key = host.get("/api/push/key").json()
            waiting = subscribed_friend(server, host, Device(stuck))
            # Sent one after another, these would take longer to time out than a test waits.
            for _ in range(9):
                waiting.post("/api/me/push", Device(stuck).subscription).raise_for_status()
            for friend, service in ((waiting, stuck), (subscribed_friend(server, host, phone), working)):
                body = {"suits": 1, "friend": friend.get("/api/me").json()["player"]["name"]}
                eventually(lambda body=body: host.post("/api/challenges", body).is_success)
                eventually(lambda service=service: service.requests)
            assert phone.titles[0].endswith(" has challenged you")
            process = server.process
        assert (process.returncode, server.new_errors()) == (0, [])
        assert "/push/" not in server.log.read_text()

    server.run("backup", str(backup := tmp_path / "backup.sqlite3"))
    (restored := Server(tmp_path / "restored")).run("restore", str(backup))
    with restored:
        assert Bot(restored.url).get("/api/push/key").json() == key


def test_a_process_loads_the_push_library_only_to_send(tmp_path):
    code = "import sys, spiderhub.asgi, spiderhub.urls, spiderhub.operations.jobs; print(*sys.modules)"
    loaded = set(Server(tmp_path).python(code).split())
    assert "spiderhub.reminders.web_push" in loaded
    assert not loaded & {"pywebpush", "requests", "aiohttp"}
