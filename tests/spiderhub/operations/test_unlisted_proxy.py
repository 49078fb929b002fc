import ipaddress
import os

import pytest
from django.core import checks

from tests.spiderhub.people import NOON, Person


@pytest.fixture(autouse=True)
def _own_folder(db, clock, settings, tmp_path):
    settings.DATA = tmp_path


def warnings():
    return [each.msg for each in checks.run_checks(tags=["security"]) if each.id == "operations.W001"]


def ask(address, folder, **headers):
    browser = Person(REMOTE_ADDR=address, **headers)
    browser.get("/api/me"), browser.get("/api/me")
    # The file system's clock is not the test's.
    for note in folder.glob("unlisted-proxy"):
        os.utime(note, (NOON.timestamp(),) * 2)


@pytest.mark.parametrize("header", ["HTTP_X_FORWARDED_FOR", "HTTP_X_REAL_IP"])
def test_it_is_said_in_the_log_the_check_and_the_admin_until_it_is_listed(operator, caplog, settings, tmp_path, header):
    assert "SPIDERHUB_PROXIES" not in operator.get("/admin/").text
    ask("172.18.0.5", tmp_path, **{header: "203.0.113.9"})
    [warning] = warnings()
    assert warning.startswith("172.18.0.5 forwards requests")
    assert caplog.messages == [warning]
    assert "172.18.0.5 forwards requests" in operator.get("/admin/").text
    settings.TRUSTED_PROXIES = [ipaddress.ip_network("172.16.0.0/12")]
    assert warnings() == []


def test_it_is_forgotten_after_a_day(clock, tmp_path):
    ask("127.0.0.1", tmp_path, HTTP_X_FORWARDED_FOR="203.0.113.9")
    assert warnings()
    clock.shift(25 * 3600)
    assert warnings() == []


def test_neither_a_strangers_claim_nor_a_client_behind_a_listed_proxy_is_taken_for_one(tmp_path):
    ask("8.8.4.4", tmp_path, HTTP_X_FORWARDED_FOR="203.0.113.9")
    ask("192.168.1.20", tmp_path, HTTP_X_FORWARDED_FOR="192.168.1.20")
    ask("192.168.1.20", tmp_path)
    assert warnings() == []


def test_an_https_site_with_no_proxy_listed_is_told_before_any_request(settings):
    settings.PUBLIC_URL = "https://spider.example.org"
    assert "lists none" in warnings()[0]
