from django.db import models


class SiteSettings(models.Model):
    """One row: the settings that every process of the site must share. A backup holds it, and so needs nothing else."""

    secret_key = models.TextField()
    time_zone = models.TextField()

    def __str__(self) -> str:
        return "the site's settings"


class Process(models.Model):
    """A `serve` or `worker` on PostgreSQL. One that was killed leaves its row, which stops being renewed."""

    id = models.UUIDField(primary_key=True)
    name = models.TextField()
    has_redis = models.BooleanField()
    seen_at = models.DateTimeField()

    def __str__(self) -> str:
        return self.name
