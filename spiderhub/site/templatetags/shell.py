"""Tags for the frame that every page shares. Error pages may be drawn with no request, so none of them needs one."""

from django import template
from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.templatetags.static import static
from django.utils.html import format_html
from django.utils.safestring import SafeString

from spiderhub.accounts import identity
from spiderhub.accounts.sessions import SignedOut
from spiderhub.core import links
from spiderhub.site import catalogs, logo, notices
from spiderhub.site.languages import active_language
from spiderhub.site.models import Notice

register = template.Library()

_TABS = {
    **dict.fromkeys(("boards", "deals", "ratings", "calendar"), "boards"),
    **dict.fromkeys(("me", "accounts"), "me"),
    "friends": "friends",
    "guide": "help",
}


@register.filter
def tab_of(path: str) -> str:
    """Which of the navigation's tabs a page is under, if any."""
    return "play" if path == "/" else next((_TABS[part] for part in path.split("/") if part in _TABS), "")


@register.simple_tag
def icon(name: str) -> SafeString:
    """A decorative symbol from images/icons.svg."""
    return format_html(
        '<svg class="icon" aria-hidden="true"><use href="{}#{}"/></svg>', static("images/icons.svg"), name
    )


@register.simple_block_tag
def capture(content: SafeString) -> SafeString:
    """``{% capture as name %}`` keeps rendered text on one line, for a block that is needed twice."""
    return SafeString(" ".join(content.split()))


@register.simple_tag(takes_context=True)
def absolute(context: template.Context, path: str) -> str:
    """`path` as a full address, where the request tells what that is."""
    try:
        return links.absolute(context["request"], path)
    except (KeyError, DisallowedHost):
        return path


@register.simple_tag
def site_name() -> str:
    return str(settings.SITE_NAME)


@register.simple_tag
def site_contact() -> str:
    return str(settings.CONTACT)


@register.simple_tag(takes_context=True)
def site_notice(context: template.Context) -> Notice | None:
    """None on a page drawn with no request, which a browser may keep for use offline."""
    return notices.current(active_language()) if "request" in context else None


@register.simple_tag(takes_context=True)
def lost_player(context: template.Context) -> SignedOut | None:
    """Why a visitor is no longer the player that they were. It costs other visitors no query."""
    request = context.get("request")
    return identity.signed_out(request) if request and hasattr(request, "user") and request.user.is_anonymous else None


register.simple_tag(logo.for_pages, name="site_logo")
register.simple_tag(logo.as_bitmap, name="site_icon")
register.simple_tag(logo.for_previews, name="site_preview")
register.filter("catalog_address", catalogs.address)
