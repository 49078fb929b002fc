"""Making a sign-in link in one browser, and following or typing it in another."""

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods

from spiderhub.accounts import fingerprints, session_upkeep, sign_in_links
from spiderhub.accounts.identity import client_network, current_guest, current_player, require_player
from spiderhub.accounts.models import Player, SignInLink
from spiderhub.core.links import Link, absolute
from spiderhub.core.text import isolated
from spiderhub.play.models import WITH_A_MOVE
from spiderhub.players import merging
from spiderhub.players.views import merges

SHARED = "signed_in_by_link"
"""In a guest's session: another browser has them too, so this one may log out."""

OFFER_TAKEN = "link_offer_taken"
"""In a session that has made or followed a link, which accounts/link_offers.html then leaves in peace."""

_page = require_http_methods(["GET", "HEAD", "POST"])


class _CodeForm(forms.Form):
    code = forms.CharField(
        label=gettext_lazy("Link or code"),
        max_length=1000,
        widget=forms.TextInput(
            {"autocomplete": "off", "autocapitalize": "none", "autocorrect": "off", "spellcheck": "false", "dir": "ltr"}
        ),
    )


@never_cache
@_page
@login_required
def make(request: HttpRequest) -> HttpResponse:
    player = require_player(request)
    if not sign_in_links.may_have_one(player):
        return render(request, "players/link_make.html", {"is_operator": True}, status=403)
    if request.method != "POST":
        return render(request, "players/link_make.html")
    token = sign_in_links.make(player)
    request.session[OFFER_TAKEN] = True
    context = {"link": Link(absolute(request, sign_in_links.path_of(token))), "code": sign_in_links.as_code(token)}
    return render(request, "players/link_made.html", context)


@never_cache
@_page
@sensitive_post_parameters()
def enter(request: HttpRequest) -> HttpResponse:
    """For a home-screen app, which opens no links, and a computer with no camera."""
    form = _CodeForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        if _find(request, token := sign_in_links.token_in(form.cleaned_data["code"])):
            return HttpResponseRedirect(sign_in_links.path_of(token))
        form.add_error("code", _("That does not work. Check it, or make a new one: each works once, for ten minutes."))
    return render(request, "players/link_enter.html", {"form": form})


@never_cache
@_page
def follow(request: HttpRequest, token: str) -> HttpResponse:
    link = _find(request, token)
    if link and request.method == "POST":
        response = _accept(request, link)
    else:
        response = _ask(request, link.player) if link else _gone(request)
    # With `no-referrer`, a browser would post the page's form from the origin "null", which fails the CSRF check.
    response["Referrer-Policy"] = "strict-origin"
    return response


def _find(request: HttpRequest, token: str) -> SignInLink | None:
    sign_in_links.OPENED.spend(client_network(request))
    return sign_in_links.find(token, fingerprints.of_browser(request))


def _gone(request: HttpRequest) -> HttpResponse:
    return render(request, "players/link_gone.html", status=404)


def _roles(request: HttpRequest, owner: Player) -> tuple[Player, Player | None]:
    """Who would keep the games in a merge, and the guest, if any, who would be merged into them."""
    here = current_player(request)
    if here and here != owner and owner.is_guest and not here.is_bot and (not here.is_guest or "stay" in request.GET):
        return here, owner
    return owner, current_guest(request) if here != owner else None


def _ask(request: HttpRequest, owner: Player) -> HttpResponse:
    keeper, guest = _roles(request, owner)
    games = owner.games.filter(WITH_A_MOVE).count()
    context = {"owner": owner, "games": games, "is_owner": current_player(request) == owner}
    return render(request, "players/link_follow.html", context | (merges.describe(keeper, guest) if guest else {}))


def _accept(request: HttpRequest, link: SignInLink) -> HttpResponse:
    """`merge` may be "no", or "here" for a player who takes in the link's guest and stays signed in."""
    owner, choice = link.player, request.POST.get("merge", "here" if "stay" in request.GET else "yes")
    keeper, guest = _roles(request, owner)
    if choice == "here" and guest != owner:
        return _ask(request, owner)
    merges_guest = choice == "here" or (choice != "no" and keeper == owner)
    if merges_guest and not merges.was_shown(request, keeper, guest):
        return _ask(request, owner)
    signs_in = choice != "here" and current_player(request) != owner
    if not sign_in_links.use(link, browser := fingerprints.of_browser(request) if signs_in else ""):
        return _gone(request)
    if choice == "here":
        merging.merge(keeper, owner)
        messages.success(
            request, _("What you played as %(name)s has been added to your games.") % {"name": isolated(owner.username)}
        )
        return redirect("site:home")
    if not signs_in:
        return redirect("site:home")
    messages.success(request, _("You are now playing as %(name)s.") % {"name": isolated(owner.username)})
    response = merges.sign_in(request, owner, reverse("site:home"), merge=merges_guest)
    request.session[SHARED] = request.session[OFFER_TAKEN] = True
    request.session[session_upkeep.AWAITED] = browser
    return response
