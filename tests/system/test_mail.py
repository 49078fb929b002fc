"""`sendtestemail`, against a mail server of the test's own."""

import ssl
from contextlib import contextmanager
from types import SimpleNamespace

import pytest
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult

from tests.server import PATIENCE, Server
from tests.system.certificates import self_signed
from tests.system.services import free_port

USER, PASSWORD = "spider@example.org", "a/b#c?d@e"

pytestmark = pytest.mark.filterwarnings("ignore:Session.login_data", "ignore:Requiring AUTH")


@contextmanager
def mail_server(folder, scheme):
    """It takes mail only with the password, and only over TLS unless the scheme is "none"."""
    (pem := folder / "mail.pem").write_text("".join(self_signed().values()))
    context, received = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH), []
    context.load_cert_chain(pem)

    async def keep(server, session, envelope):
        received.append((envelope.mail_from, envelope.rcpt_tos))
        return "250 OK"

    def authenticate(server, session, envelope, mechanism, given):
        return AuthResult(success=given == (USER.encode(), PASSWORD.encode()), handled=False)

    security = {"ssl_context": context, "auth_require_tls": False} if scheme == "smtps" else {"tls_context": context}
    if scheme == "none":
        security, scheme = {"auth_require_tls": False}, "smtp"
    controller = Controller(
        SimpleNamespace(handle_DATA=keep),
        hostname="127.0.0.1",
        port=free_port(),
        server_hostname="mail.test",
        ready_timeout=PATIENCE,
        authenticator=authenticate,
        auth_required=True,
        **security,
    )
    controller.start()
    try:
        url = f"{scheme}://{USER}:{PASSWORD}@127.0.0.1:{controller.port}"
        yield {"EMAIL_URL": url, "SSL_CERT_FILE": str(pem), "SPIDERHUB_EMAIL_FROM": USER}, received
    finally:
        controller.stop()


@pytest.mark.parametrize("scheme", ["smtps", "smtp+tls", "smtp"])
def test_a_test_mail_arrives(tmp_path, scheme):
    with mail_server(tmp_path, scheme) as (settings, received):
        assert (
            "Sent to asha@example.org" in Server(tmp_path, **settings).run("sendtestemail", "asha@example.org").stdout
        )
    assert received == [(USER, ["asha@example.org"])]


@pytest.mark.parametrize(
    ("setting", "right", "wrong", "advice"),
    [
        ("EMAIL_URL", PASSWORD, "hunter2", "user and password"),
        ("EMAIL_URL", "smtp+tls", "smtps", "smtp+tls:// is STARTTLS"),
        ("SSL_CERT_FILE", "mail.pem", "absent.pem", "certificate"),
    ],
)
def test_a_mail_that_cannot_be_sent_gets_one_line_of_advice(tmp_path, setting, right, wrong, advice):
    with mail_server(tmp_path, "smtp+tls") as (settings, received):
        settings[setting] = settings[setting].replace(right, wrong)
        done = Server(tmp_path, **settings).run("sendtestemail", "asha@example.org", check=False)
    [line] = done.stderr.splitlines()
    assert (done.returncode, received) == (1, [])
    assert advice in line
    assert "hunter2" not in line
    assert PASSWORD not in line


def test_a_password_is_not_sent_to_a_server_that_has_no_tls(tmp_path):
    with mail_server(tmp_path, "none") as (settings, received):
        done = Server(tmp_path, **settings).run("sendtestemail", "asha@example.org", check=False)
    assert (done.returncode, received) == (1, [])
    assert "only over TLS" in done.stderr
