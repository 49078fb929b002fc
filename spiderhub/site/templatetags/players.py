"""A player's name, as any page lists it."""

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from spiderhub.accounts.house_bots import shown_name
from spiderhub.accounts.models import Player

register = template.Library()


@register.simple_tag
def player_name(player: Player) -> SafeString:
    """Linked to their public profile if they have one, and labelled if they are a bot."""
    name = format_html('<bdi translate="no">{}</bdi>', shown_name(player.username))
    if url := player.profile_url:
        name = format_html('<a class="player-link" href="{}">{}</a>', url, name)
    # A house bot's name says what it is.
    return format_html("{} {}", name, bot_label()) if player.is_bot and not player.house_level else name


@register.simple_tag
def bot_label() -> SafeString:
    return format_html('<span class="bot-label">{}</span>', _("bot"))
