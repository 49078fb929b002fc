from django.apps import AppConfig


class ChallengesConfig(AppConfig):
    name = "spiderhub.challenges"

    def ready(self) -> None:
        from spiderhub.challenges import finishing  # noqa: F401 (connects its receivers)
