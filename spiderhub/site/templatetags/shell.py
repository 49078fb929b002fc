"""Tags for the frame that every page shares. Error pages may be drawn with no request, so none of them needs one."""

from django import template
from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest
from django.templatetags.static import static
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from spiderhub.accounts import identity
from spiderhub.accounts.sessions import SignedOut
from spiderhub.core import links
from spiderhub.site import catalogs, logo, notices
from spiderhub.site.languages import CODES, active_language, language_prefix
from spiderhub.site.models import Notice
from spiderhub.site.sitemaps import INDEXED_PAGES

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


def _indexed_request(context: template.Context) -> HttpRequest | None:
    """The request, if it is for a page that search engines should list."""
    request: HttpRequest | None = context.get("request")
    return request if request and request.resolver_match and request.resolver_match.view_name in INDEXED_PAGES else None


@register.simple_tag(takes_context=True)
def link_prefix(context: template.Context) -> str:
    """Goes before links between indexed pages, so that a crawler, which keeps no cookie, stays in one language."""
    return language_prefix(request) if (request := _indexed_request(context)) else ""


@register.simple_tag(takes_context=True)
def canonical_links(context: template.Context) -> str:
    """An indexed page's `canonical` link, and an `hreflang` link to each of its addresses."""
    if not (request := _indexed_request(context)):
        return ""
    origin, plain = absolute(context, "/").removesuffix("/"), request.path_info
    alternates = [*((code, origin + links.in_language(plain, code)) for code in CODES), ("x-default", origin + plain)]
    return format_html(
        '<link rel="canonical" href="{}">{}',
        origin + request.path,
        format_html_join("", '<link rel="alternate" hreflang="{}" href="{}">', alternates),
    )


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
