"""The site's secret key and time zone. The database holds both, and every server and worker must agree with it."""

import logging
from contextlib import suppress

from django.conf import settings
from django.core.management.base import CommandError
from django.db import transaction

from spiderhub.accounts import key_change
from spiderhub.core.files import exclusive
from spiderhub.operations.health import is_read_only
from spiderhub.operations.models import SiteSettings

logger = logging.getLogger(__name__)

_ON_PURPOSE = "To change it on purpose, stop every server and worker, and run `spiderhub adopt {}`."


def require_agreement() -> None:
    """The first server to start gives the site its settings."""
    if not (site := SiteSettings.objects.first()):
        if not key_change.sessions_are_readable():
            raise CommandError(
                "The players in this database were signed in with another secret key. Set SPIDERHUB_SECRET_KEY to the"
                " old server's, which may be in the file secret-key in its data folder. If that is lost, `spiderhub"
                " adopt key` keeps every guest, but accounts must log in again and bots need new tokens."
            )
        if is_read_only():
            return
        site = _stored()
    if site.time_zone != settings.TIME_ZONE:
        raise CommandError(
            f"The site's time zone is {site.time_zone}, and this process has {settings.TIME_ZONE}. Set"
            f" SPIDERHUB_TIME_ZONE={site.time_zone}. {_ON_PURPOSE.format('time-zone')}"
        )
    if settings.GIVEN_SECRET_KEY not in ("", site.secret_key):
        raise CommandError(
            "SPIDERHUB_SECRET_KEY is not the site's key. Correct it, or unset it to use the one in the database."
            f" {_ON_PURPOSE.format('key')}"
        )
    use_sites_key()


def use_sites_key() -> None:
    """Call before anything is signed. Settings load before the database opens, so they may hold a newly made key."""
    if not (site := SiteSettings.objects.first()) or site.secret_key == settings.SECRET_KEY:
        return
    settings.SECRET_KEY = site.secret_key
    if not settings.GIVEN_SECRET_KEY:
        logger.info("The file secret-key now holds the site's key, from the database")
        # Should this fail, the next process takes the key from the database too.
        with suppress(OSError), exclusive(settings.SECRET_KEY_FILE.with_suffix(".lock")):
            settings.SECRET_KEY_FILE.write_text(site.secret_key)


@transaction.atomic
def adopt_key() -> str:
    """Make SPIDERHUB_SECRET_KEY the site's, and say what came of it."""
    site = SiteSettings.objects.select_for_update().first()
    if site and not settings.GIVEN_SECRET_KEY:
        raise CommandError("Set SPIDERHUB_SECRET_KEY to the new key first.")
    settings.SECRET_KEY = settings.GIVEN_SECRET_KEY or settings.SECRET_KEY
    if site or key_change.sessions_are_readable():
        key_change.sign_again(site.secret_key if site else settings.SECRET_KEY)
        outcome = "Everyone is still signed in, and every token still works."
    else:
        key_change.sign_again(None)
        outcome = "Guests are still signed in. Accounts must log in again, and bots need new tokens."
    SiteSettings.objects.filter(pk=_stored().pk).update(secret_key=settings.SECRET_KEY)
    return f"The site has the new key. {outcome}"


def adopt_time_zone() -> str:
    SiteSettings.objects.update(time_zone=settings.TIME_ZONE)
    return f"The site's day now turns at midnight in {settings.TIME_ZONE}."


def _stored() -> SiteSettings:
    ours = {"secret_key": settings.SECRET_KEY, "time_zone": settings.TIME_ZONE}
    return SiteSettings.objects.get_or_create(pk=1, defaults=ours)[0]
