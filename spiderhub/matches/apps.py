from django.apps import AppConfig


class MatchesConfig(AppConfig):
    name = "spiderhub.matches"

    def ready(self) -> None:
        from spiderhub.matches import ratings, verdicts  # noqa: F401 (connects their receivers)
