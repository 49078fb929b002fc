from django.apps import AppConfig


class LeaderboardsConfig(AppConfig):
    name = "spiderhub.leaderboards"

    def ready(self) -> None:
        from spiderhub.leaderboards import updates  # noqa: F401 (connects its receivers)
