from django.apps import AppConfig


class RivalsConfig(AppConfig):
    name = "spiderhub.rivals"

    def ready(self) -> None:
        from spiderhub.rivals import updates  # noqa: F401 (connects its receivers)
