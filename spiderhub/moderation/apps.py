from django.apps import AppConfig


class ModerationConfig(AppConfig):
    name = "spiderhub.moderation"

    def ready(self) -> None:
        from spiderhub.moderation import copies  # noqa: F401 (connects its receiver)
