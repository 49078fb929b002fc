from django.apps import AppConfig
from django.core import checks


class AccountsConfig(AppConfig):
    name = "spiderhub.accounts"

    def ready(self) -> None:
        from spiderhub.accounts import middleware, sessions, sign_in_links  # noqa: F401 (connects their receivers)
        from spiderhub.accounts.name_check import check_operators_list

        checks.register(check_operators_list)
