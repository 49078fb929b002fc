from django.apps import AppConfig


class MatchesConfig(AppConfig):
    name = "spiderhub.matches"

    def ready(self) -> None:
        from spiderhub.matches import policy, ratings  # noqa: F401 (the kind's policy, and receivers)
