"""Forgotten passwords, by mail and by the operator's command."""

import re
import threading
from io import StringIO

import pytest
from django.core import mail
from django.core.mail.backends.locmem import EmailBackend
from django.core.management import CommandError, call_command

from spiderhub.accounts.models import Player
from spiderhub.operations import migrating
from tests.server import PATIENCE
from tests.spiderhub.accounts.helpers import PASSWORD, errors, guest, log_in, registered
from tests.spiderhub.pages import HINDI, Page

NEW = "a different web"


@pytest.fixture(autouse=True)
def _mail(settings, asha):
    settings.SENDS_MAIL = True
    registered(asha, email="asha@example.org")


def ask(person, email="asha@example.org", **options):
    return person.post("/accounts/reset/", {"email": email}, **options)


def sent():
    for thread in threading.enumerate():
        if thread.name == "mail":
            thread.join(PATIENCE)
    return mail.outbox


def link_in(text):
    return re.search(r"http\S+", text)[0]


def set_password(person, link):
    """Whether the link led to a form that worked."""
    form = person.get(link).get("Location", link)
    return person.post(form, {"new_password1": NEW, "new_password2": NEW}).status_code == 302


@pytest.fixture
def command(monkeypatch):
    # It would close the connection that holds the test's transaction.
    monkeypatch.setattr(migrating, "prepare", lambda: None)

    def run(*name):
        call_command("reset_link", *name, stdout=(printed := StringIO()), stderr=StringIO())
        return printed.getvalue()

    return run


def test_the_mailed_link_sets_a_password_once_and_logs_the_player_in(asha, bala, person):
    game = bala.start()
    assert ask(bala, " ASHA@example.org ").url == "/accounts/reset/sent/"
    [letter] = sent()
    assert letter.to == ["asha@example.org"]
    assert set_password(bala, link_in(letter.body))
    assert (bala.player.username, bala.player.games.get().pk, asha.player) == ("Asha", game["id"], None)
    assert log_in(person(), password=NEW).status_code == 302
    assert "no longer works" in Page(person().get(link_in(letter.body))).text


def test_a_preview_of_the_link_does_not_use_it_up(bala, person, command):
    link = command("Asha").strip()
    assert "Choose a new password" in Page(person().get(link, follow=True)).text
    assert set_password(bala, link)


@pytest.mark.parametrize("change", ["a day passes", "banned", "forged"])
def test_a_link_can_stop_working(bala, clock, command, change):
    link = command("Asha").strip()
    if change == "a day passes":
        clock.shift(24 * 3600 + 5)
    elif change == "banned":
        Player.objects.update(is_active=False)
    else:
        link = link[:-9] + "00000000/"
    assert not set_password(bala, link)
    assert Player.objects.get().check_password(PASSWORD)


@pytest.mark.parametrize("player_id", ["%00", "AA", "OTk5OTk5OTk5OTk5OTk5OTk5OTk5OTk5", "राम"])
def test_a_mangled_link_explains_itself(bala, player_id):
    assert "no longer works" in Page(bala.get(f"/accounts/reset/{player_id}/a-b/")).text


@pytest.mark.parametrize(
    ("public", "socket", "origin"),
    [
        ("http://spider.example.org", "10.0.0.5", "http://spider.example.org"),
        ("", "192.168.1.20", "http://192.168.1.20:8000"),
        ("", "fd00::1", "http://[fd00::1]:8000"),
    ],
)
def test_the_link_never_takes_the_host_header(bala, settings, public, socket, origin):
    settings.PUBLIC_URL = public
    ask(bala, headers={"Host": "forged.example"}, SERVER_NAME=socket, SERVER_PORT="8000")
    assert link_in(sent()[0].body).startswith(f"{origin}/accounts/reset/")


def test_an_unknown_address_gets_the_same_answer_and_no_mail(bala):
    assert ask(bala, "nobody@example.org").url == "/accounts/reset/sent/"
    assert sent() == []


def test_each_account_on_an_address_gets_its_own_mail_in_the_askers_language(bala, person):
    registered(person(), "O'Neil", email="asha@example.org")
    ask(bala, headers=HINDI)
    first, second = sent()
    assert "Asha का पासवर्ड" in first.body
    assert "O'Neil का पासवर्ड" in second.body


def test_the_answer_neither_waits_for_the_mail_server_nor_shows_its_failure(bala, monkeypatch, caplog):
    answered = threading.Event()

    def hang_then_fail(backend, letters):
        assert answered.wait(PATIENCE)
        raise ConnectionRefusedError

    monkeypatch.setattr(EmailBackend, "send_messages", hang_then_fail)
    assert ask(bala).url == "/accounts/reset/sent/"
    answered.set()
    assert sent() == []
    assert [record.exc_info[0] for record in caplog.records] == [ConnectionRefusedError]


@pytest.mark.parametrize("email", ["asha@example.org", "nobody@example.org"])
def test_mail_to_one_address_is_limited_whether_or_not_it_is_known(person, email):
    assert [ask(person(), email).status_code for _ in range(4)] == [302, 302, 302, 429]
    assert len(sent()) == (3 if email.startswith("asha") else 0)


def test_one_asker_is_limited(bala):
    assert [ask(bala, f"{number}@example.org").status_code for number in range(21)] == [302] * 20 + [429]


@pytest.mark.parametrize("email", ["", "asha", "a\0@example.org", "a" * 9000 + "@example.org"], ids=len)
def test_a_bad_address_is_a_form_error(bala, email):
    assert "email" in errors(ask(bala, email))


def test_a_server_with_no_mail_says_to_ask_the_operator(bala, settings):
    settings.SENDS_MAIL = False
    page = Page(ask(bala))
    assert "spiderhub reset_link NAME" in page.text
    assert (page.find("input", name="email"), sent()) == ([], [])


def test_the_command_prints_only_the_link_for_a_name_however_typed(bala, person, command, settings):
    registered(person(), "प्रिया Rao")
    settings.PUBLIC_URL = "http://testserver"
    [link] = command("प्रिया", "RAO").splitlines()
    assert link.startswith("http://testserver/accounts/reset/")
    assert set_password(bala, link)
    assert bala.player.username == "प्रिया Rao"


def test_the_command_says_why_it_has_no_link(bala, command):
    Player.objects.update(is_active=False)
    for name, reason in (("Nobody", "No player"), (guest(bala).player.username, "guest"), ("Asha", "banned")):
        with pytest.raises(CommandError, match=reason):
            command(name)
