from django.apps import AppConfig


class SharesConfig(AppConfig):
    name = "spiderhub.shares"

    def ready(self) -> None:
        from spiderhub.shares import befriending, playing  # noqa: F401 (receivers)
