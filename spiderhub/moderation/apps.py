from django.apps import AppConfig


class ModerationConfig(AppConfig):
    name = "spiderhub.moderation"

    def ready(self) -> None:
        from spiderhub.moderation import copies, name_scan  # noqa: F401 (connects their receivers)
