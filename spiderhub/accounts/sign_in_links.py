"""One-time links that sign another browser in as a player, with no password."""

import re
from datetime import timedelta
from typing import Any

from django.contrib.auth.signals import user_logged_out
from django.db import transaction
from django.dispatch import receiver
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext_lazy as _

from spiderhub.accounts.models import Player, SignInLink
from spiderhub.accounts.sessions import sign_in_stamp
from spiderhub.core import locks
from spiderhub.core.errors import Refused
from spiderhub.core.ids import new_id
from spiderhub.core.limits import Limit
from spiderhub.core.links import find_link
from spiderhub.core.text import fold

LIFETIME = timedelta(minutes=10)
MADE = Limit("sign_in_links", "20/hour", _("sign-in links"))
OPENED = Limit("link_visits", "600/10 minutes", _("sign-in links"))


def may_have_one(player: Player) -> bool:
    """An operator's powers are only ever behind their password."""
    return player.is_active and not (player.is_staff or player.is_superuser)


def make(player: Player) -> str:
    """A new link's token, which is not stored."""
    if not may_have_one(player):
        raise Refused("forbidden")
    MADE.spend(player.pk)
    token, now = new_id(), timezone.now()
    SignInLink.objects.filter(expires_at__lte=now).delete()
    with transaction.atomic():
        locks.player(player)
        SignInLink.objects.create(
            digest=_digest(token), player=player, stamp=sign_in_stamp(player), expires_at=now + LIFETIME
        )
    return token


def path_of(token: str) -> str:
    return reverse("players:follow_link", args=[token])


def as_code(token: str) -> str:
    """For reading off one screen and typing into another."""
    return " ".join(re.findall("....", token))


def token_in(text: str) -> str:
    """From a code as it was typed, or a link with whatever was pasted around it."""
    return link.key if (link := find_link(text, "players:follow_link")) else re.sub("[^a-z0-9]", "", fold(text))


def find(token: str, browser: str = "") -> SignInLink | None:
    """The link, if it still works for the browser with this fingerprint. This uses nothing up."""
    unexpired = SignInLink.objects.filter(expires_at__gt=timezone.now(), used_by__in=["", browser])
    link = unexpired.select_related("player").filter(digest=_digest(token)).first()
    return link if link and may_have_one(link.player) and link.stamp == sign_in_stamp(link.player) else None


def use(link: SignInLink, browser: str = "") -> bool:
    """Use the link up. Of several browsers that try together, the database tells one that it has.

    The browser whose fingerprint is given can use it again, since the server may die before it is signed in.
    """
    unused = SignInLink.objects.filter(pk=link.pk, used_by__in=["", browser])
    return (unused.update(used_by=browser) if browser else unused.delete()[0]) > 0


def _digest(token: str) -> str:
    return salted_hmac(__name__, ascii(token), algorithm="sha256").hexdigest()


@receiver(user_logged_out)
def _void_on_logout(user: Player | None, **kwargs: Any) -> None:
    if user and user.pk:
        SignInLink.objects.filter(player=user.pk).delete()
