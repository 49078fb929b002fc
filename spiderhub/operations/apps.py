from django.apps import AppConfig
from django.core import checks
from django.db.models.signals import pre_migrate


class OperationsConfig(AppConfig):
    name = "spiderhub.operations"

    def ready(self) -> None:
        from spiderhub.operations import migrating, unlisted_proxy

        checks.register(unlisted_proxy.check, checks.Tags.security)
        pre_migrate.connect(migrating.before_migrating, sender=self)
