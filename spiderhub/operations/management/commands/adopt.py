from typing import Any

from django.core.management.base import BaseCommand, CommandParser

from spiderhub.operations import migrating, running, site_settings


class Command(BaseCommand):
    help = "Make SPIDERHUB_SECRET_KEY or SPIDERHUB_TIME_ZONE the site's own. Stop every server and worker first."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("setting", choices=["key", "time-zone"])

    def handle(self, *args: Any, setting: str, **options: Any) -> None:
        with running.site_stopped():
            migrating.prepare()
            self.stdout.write(site_settings.adopt_key() if setting == "key" else site_settings.adopt_time_zone())
