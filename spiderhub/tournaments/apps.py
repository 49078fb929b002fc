from django.apps import AppConfig


class TournamentsConfig(AppConfig):
    name = "spiderhub.tournaments"

    def ready(self) -> None:
        from spiderhub.tournaments import policy  # noqa: F401 (registers the kind's policy)
