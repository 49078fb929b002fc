from typing import Any

from django.contrib.auth.management.commands import createsuperuser

from spiderhub.operations import migrating


class Command(createsuperuser.Command):
    """Django's command, made to work before the server has ever run."""

    help = "Make an operator's account, for /admin/."
    requires_migrations_checks = False

    def handle(self, *args: Any, **options: Any) -> None:
        migrating.prepare()
        super().handle(*args, **options)
