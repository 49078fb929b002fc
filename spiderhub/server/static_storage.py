from functools import lru_cache

from django.contrib.staticfiles.storage import StaticFilesStorage


class RememberedUrls(StaticFilesStorage):
    """A page names dozens of static files, and working out their addresses was a tenth of its cost."""

    def __init__(self) -> None:
        super().__init__()
        self.url = lru_cache(1024)(super().url)  # type: ignore[method-assign]
