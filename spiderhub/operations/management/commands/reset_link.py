from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError, CommandParser

from spiderhub.accounts.models import Player
from spiderhub.operations import migrating
from spiderhub.players.views.resets import reset_path

_DEFAULT_ADDRESS = "http://127.0.0.1:8000"


class Command(BaseCommand):
    help = "Print a link with which a player can set a new password, once, within a day."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name", nargs="+", metavar="NAME", help="the player's name, which may have spaces")

    def handle(self, *args: Any, name: list[str], **options: Any) -> None:
        migrating.prepare()
        try:
            player = Player.objects.get_by_natural_key(" ".join(name))
        except Player.DoesNotExist:
            raise CommandError("No player has that name.") from None
        if player.is_guest:
            raise CommandError("That player is a guest, and has no password to reset.")
        if not player.is_active:
            raise CommandError("That player is banned.")
        if not settings.PUBLIC_URL:
            self.stderr.write(f"SPIDERHUB_URL is not set. Replace {_DEFAULT_ADDRESS} if players use another address.")
        self.stdout.write((settings.PUBLIC_URL or _DEFAULT_ADDRESS) + reset_path(player))
