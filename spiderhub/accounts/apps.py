from django.apps import AppConfig


class AccountsConfig(AppConfig):
    name = "spiderhub.accounts"

    def ready(self) -> None:
        from spiderhub.accounts import middleware, sessions, sign_in_links  # noqa: F401 (connects their receivers)
