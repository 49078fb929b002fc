from django.apps import AppConfig


class RemindersConfig(AppConfig):
    name = "spiderhub.reminders"

    def ready(self) -> None:
        from spiderhub.reminders import events, seen  # noqa: F401 (connects their receivers)
