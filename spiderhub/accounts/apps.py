from django.apps import AppConfig


class AccountsConfig(AppConfig):
    name = "spiderhub.accounts"

    def ready(self) -> None:
        from spiderhub.accounts import sessions  # noqa: F401 (connects its receivers)
