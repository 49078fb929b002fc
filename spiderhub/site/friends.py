"""/friends/ and friend links."""

from contextlib import suppress
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from spiderhub.accounts import friends
from spiderhub.accounts.identity import acting_player, current_player, require_player
from spiderhub.accounts.models import Player
from spiderhub.challenges import invitations, listing
from spiderhub.challenges.models import Challenge
from spiderhub.core import limits
from spiderhub.core.errors import Refused
from spiderhub.core.ids import new_id
from spiderhub.core.links import link_to
from spiderhub.core.text import naming
from spiderhub.rivals import tallies, updates
from spiderhub.rivals.models import rivals_topic
from spiderhub.shares.views import tell_of_new_friends

PLAYED_SHOWN = 10
RIVALS_A_PAGE = 20


def _add_tallies(challenges: list[Any], rivals: list[tallies.Rival]) -> None:
    """Give each challenge a `rival`: its only opponent so far, or else its host, if the page has a tally with them."""
    by_id = {rival.player_id: rival for rival in rivals if rival.tally.played}
    for challenge in challenges:
        duel = challenge.seated and challenge.verdict and challenge.verdict.duel
        challenge.rival = by_id.get(duel.player_id if duel else challenge.host_id)


@never_cache
@require_safe
def overview(request: HttpRequest) -> HttpResponse:
    if not (player := current_player(request)):
        return render(request, "site/friends/overview.html")
    tell_of_new_friends(request, player)
    link = link_to(request, reverse("site:friend_link", args=[player.friend_code]))
    updates.catch_up(player)
    invited = listing.received(request)
    inbox, played = listing.inbox(listing.seated(player), invited), listing.played(player, PLAYED_SHOWN)
    page = tallies.page_of(player, request.GET.get("after"), RIVALS_A_PAGE, with_bots=True)
    _add_tallies(inbox + played, page.rivals)
    live = listing.changes_to(inbox + played)
    context = {
        "link": link,
        "rivals": page.rivals,
        "after": page.after,
        "inbox": inbox,
        "missed": invited.missed,
        "declined": invited.declined,
        "just_declined": "declined" in request.GET,
        "played": played,
        "live": live._replace(topics=[*live.topics, rivals_topic(player.pk)]),
    }
    return render(request, "site/friends/overview.html", context)


@require_POST
def begin(request: HttpRequest) -> HttpResponse:
    """A friend link needs a player to lead to, and looking at a page never makes one."""
    with acting_player(request):
        return redirect("site:friends")


@require_POST
def renew(request: HttpRequest) -> HttpResponse:
    player = require_player(request)
    limits.ACCOUNT_CHANGES.spend(player.pk)
    Player.objects.filter(pk=player.pk).update(friend_code=new_id())
    friends.notify([player.pk])
    messages.success(request, _("You have a new friend link. The old one no longer works."))
    return redirect("site:friends")


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def follow_link(request: HttpRequest, code: str) -> HttpResponse:
    try:
        owner = friends.owner_of_link(code.lower())
    except Refused:
        return render(request, "site/friends/link_unknown.html", status=404)
    if request.method == "POST":
        with acting_player(request) as accepting:
            friends.befriend(accepting, owner)
        messages.success(request, naming(_("You and %(name)s are now friends."), owner.username))
        return redirect("site:friends")
    player = current_player(request)
    already = player is not None and player.friends.filter(pk=owner.pk).exists()
    return render(request, "site/friends/link.html", {"owner": owner, "own": owner == player, "already": already})


@require_POST
def remove(request: HttpRequest) -> HttpResponse:
    player = require_player(request)
    try:
        friend = friends.friend_named(player, request.POST.get("friend", ""))
    except Refused:
        messages.error(request, _("No friend of yours has that name now. Here is the list as it stands."))
    else:
        invitations.unfriend(player, friend)
        messages.success(request, naming(_("You and %(name)s are no longer friends."), friend.username))
    return redirect("site:friends")


@require_POST
def decline(request: HttpRequest) -> HttpResponse:
    """Declines the invitation to `challenge`, or undoes that for the one to `restore`."""
    player, restored = require_player(request), request.POST.get("restore")
    with suppress(Refused):
        challenge = Challenge.objects.by_code(restored or request.POST.get("challenge", ""))
        invitations.decline(challenge, player, undo=bool(restored))
    return redirect(reverse("site:friends", query={} if restored else {"declined": 1}))
