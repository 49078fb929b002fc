"""What an operator meets on the way to a running site."""

import re
import secrets

import pytest
import yaml

from tests.outside import ROOT
from tests.server import Server
from tests.system.services import free_port


def assert_stops_with_one_line(done, naming):
    assert (done.returncode, done.stdout) == (1, "")
    [line] = done.stderr.splitlines()
    assert naming in line
    assert "hunter2" not in line


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("SPIDERHUB_TIME_ZONE", "Mars/Olympus"),
        ("SPIDERHUB_URL", "spider.example.org"),
        ("SPIDERHUB_RATE_LIMITS", "maybe"),
        ("SPIDERHUB_PROXIES", "caddy"),
        ("SPIDERHUB_BACKUPS", "-1"),
        ("SPIDERHUB_DATA", str(ROOT / "README.md" / "data")),
        ("DATABASE_URL", "mysql://user:hunter2@127.0.0.1/spiderhub"),
        ("DATABASE_URL", "postgres://user:hunter2%ff@127.0.0.1/spiderhub"),
        ("REDIS_URL", "127.0.0.1:6379"),
        ("EMAIL_URL", "hunter2"),
    ],
)
def test_a_bad_setting_stops_the_start_with_one_line_that_names_it(tmp_path, name, value):
    assert_stops_with_one_line(Server(tmp_path).run("serve", "--port", "0", check=False, **{name: value}), name)


def test_a_database_that_does_not_answer_stops_the_start_with_one_line(tmp_path):
    url = f"postgres://user:hunter2@127.0.0.1:{free_port()}/spiderhub"
    assert_stops_with_one_line(Server(tmp_path).run("serve", "--port", "0", check=False, DATABASE_URL=url), "database")


def test_a_second_server_on_one_sqlite_folder_says_why_it_will_not_start(server):
    assert_stops_with_one_line(server.run("serve", "--port", "0", check=False), "already serving")
    assert "Differences: 0." in server.run("audit").stdout
    server.stop(kill=True)
    server.start()


def test_a_port_that_is_taken_stops_the_start_with_one_line(server, tmp_path):
    done = Server(tmp_path).run("serve", "--port", str(server.port), check=False)
    assert_stops_with_one_line(done, f"Cannot listen on 127.0.0.1 port {server.port}")


def test_a_worker_needs_postgresql_and_redis(tmp_path):
    assert_stops_with_one_line(Server(tmp_path).run("worker", check=False), "PostgreSQL and Redis")


def test_a_test_mail_with_no_mail_server_named_stops_with_one_line(tmp_path):
    assert_stops_with_one_line(Server(tmp_path).run("sendtestemail", "asha@example.org", check=False), "Set EMAIL_URL")


def test_the_compose_files_settings_pass_djangos_checks_for_deployment(tmp_path):
    services = yaml.safe_load((ROOT / "docker-compose.yml").read_text())["services"]
    given = {"SPIDERHUB_DOMAIN": "spider.example.org"}
    settings = {
        name: re.sub(r"\$\{(\w+):\?.*?\}", lambda wanted: given.get(wanted[1], secrets.token_hex(32)), value)
        for name, value in services["pages"]["environment"].items()
    }
    assert "no issues" in Server(tmp_path).run("check", "--deploy", "--fail-level", "WARNING", **settings).stdout
    proxied = [address.partition(":")[0] for address in services["caddy"]["environment"]["SPIDERHUB_PAGES"].split()]
    assert proxied == [name for name, service in services.items() if "serve" in service.get("command", ())]


def test_the_settings_page_names_every_variable():
    read = set(re.findall(r'env\.\w+\(\s*"([A-Z_]+)"', (ROOT / "spiderhub" / "settings.py").read_text()))
    assert set(re.findall(r"^\| `([A-Z_]+)`", (ROOT / "docs" / "settings.md").read_text(), re.MULTILINE)) == read
