"""What js/shared/live.js needs to keep a page current."""

from typing import Any

from django import template
from django.utils import timezone

from spiderhub.accounts.friends import friends_topic
from spiderhub.accounts.sessions import player_topic
from spiderhub.challenges import listing
from spiderhub.core.clock import ms_between
from spiderhub.deals import days
from spiderhub.realtime.pages import Live, ticket_for
from spiderhub.shares import befriending
from spiderhub.site import notices
from spiderhub.site.languages import active_language

register = template.Library()


@register.simple_tag(takes_context=True)
def live_page(context: template.Context) -> dict[str, Any] | None:
    """Every page of a player's follows their name, their invitations and the notices.

    A visitor's is live only if its view says so, or if it shows a notice, which must be able to leave.
    """
    user, live = context.get("user"), context.get("live")
    player = user if user and user.is_authenticated else None
    notice = notices.current(active_language()) if "request" in context else None
    if not (live or player or notice):
        return None
    live = live or Live()
    topics, moments, boards = list(live.topics), [*live.moments, notice.until if notice else None], live.boards
    waiting = listing.received(context["request"]).waiting if player else []
    if player:
        topics += [player_topic(player.pk), friends_topic(player.pk), *(each.topic for each in waiting)]
    new_friends = len(befriending.untold(player)) if player else 0
    now, today = timezone.now(), days.today()
    moments += [days.end_of(today), days.close_of(today - days.ONE_DAY), *(each.closes_at for each in waiting)]
    return {
        "ticket": ticket_for({*topics, notices.TOPIC}, boards) if topics or boards else "",
        "lasts_ms": min((ms_between(now, moment) for moment in moments if moment and moment > now), default=0),
        "invitations": len(waiting),
        "new_friends": new_friends,
        "badge": len(waiting) + new_friends,
    }
