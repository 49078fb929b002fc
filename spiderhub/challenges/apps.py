from django.apps import AppConfig


class ChallengesConfig(AppConfig):
    name = "spiderhub.challenges"

    def ready(self) -> None:
        from spiderhub.challenges import finishing, policy  # noqa: F401 (receivers, and the kinds' policies)
