from django.apps import AppConfig


class TournamentsConfig(AppConfig):
    name = "spiderhub.tournaments"

    def ready(self) -> None:
        from spiderhub.tournaments import rounds  # noqa: F401 (connects its receiver)
