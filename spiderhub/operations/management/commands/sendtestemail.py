import smtplib
import ssl
from typing import Any

from django.conf import settings
from django.core.mail import send_mail
from django.core.management.base import BaseCommand, CommandError, CommandParser


class Command(BaseCommand):
    help = "Send a test mail the way that a password reset is sent, or say why it cannot be."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("addresses", metavar="ADDRESS", nargs="+", help="whom to send it to")

    def handle(self, *args: Any, addresses: list[str], **options: Any) -> None:
        if not settings.SENDS_MAIL:
            raise CommandError("Set EMAIL_URL first, to a URL such as smtp+tls://user:password@host.")
        for address in addresses:
            try:
                send_mail(f"A test from {settings.SITE_NAME}", "This site can send password resets.", None, [address])
            except (OSError, ValueError) as error:
                server = f"{settings.EMAIL_HOST} port {settings.EMAIL_PORT}"
                reason = " ".join(str(error).split())
                raise CommandError(f"No mail went to {address} through {server}: {reason}. {_advice(error)}") from None
            self.stdout.write(f"Sent to {address}, from {settings.DEFAULT_FROM_EMAIL}.")


def _advice(error: Exception) -> str:
    match error:
        case smtplib.SMTPAuthenticationError():
            return "Check the user and password in EMAIL_URL."
        case smtplib.SMTPNotSupportedError():
            return "A password is sent only over TLS. Name a port that has it, or a relay that needs no password."
        case ssl.SSLCertVerificationError():
            return "Name the host as its certificate does. SSL_CERT_FILE can name a private authority."
        case smtplib.SMTPSenderRefused() | smtplib.SMTPDataError():
            return "Check that this account may send as SPIDERHUB_EMAIL_FROM."
        case smtplib.SMTPRecipientsRefused() | ValueError():
            return "Check that address, and SPIDERHUB_EMAIL_FROM."
    return "Check the host, port and scheme in EMAIL_URL: smtp+tls:// is STARTTLS, and smtps:// is TLS from the start."
