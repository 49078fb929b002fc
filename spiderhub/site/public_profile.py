"""A player's profile as anyone sees it. Nothing here reads a casual game, a practice game or a sealed deal."""

from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from spiderhub.accounts.identity import current_player
from spiderhub.accounts.models import Player
from spiderhub.challenges.models import Kind
from spiderhub.deals import days
from spiderhub.leaderboards.streaks import streak
from spiderhub.play.models import Game, GameQuerySet
from spiderhub.site import history, statistics


@require_safe
@never_cache
def public_profile(request: HttpRequest, profile_code: str) -> HttpResponse:
    player, viewer = Player.objects.by_profile_code(profile_code), current_player(request)
    if player.private_profile and player != viewer:
        return render(request, "site/private_profile.html", status=404)
    summary = statistics.summary(player, Q(ranked=True), _in_public(player), _closed())
    context = summary.context | {
        "player": player,
        "streak": streak(player),
        "history": history.page_of(_listed(player, viewer), player, request.GET),
    }
    return render(request, "site/public_profile.html", context)


def _in_public(player: Player) -> Q:
    """Dailies and matches. A seed or a challenge is among friends, and its deal's page names them all."""
    return Q(deal__day__isnull=False) | history.in_a_match(player)


def _closed() -> Q:
    """Games that `sealing.is_sealed` opens to everyone."""
    return Q(deal__closed_at__isnull=False) & ~Q(deal__day__gte=days.today())


def _listed(player: Player, viewer: Player | None) -> GameQuerySet:
    """A game among friends is listed only for others who played its deal too. Its player sees what a stranger does.

    A tournament's round is never listed, since its players go by other names there.
    """
    shown = _in_public(player) & _closed()
    if viewer and viewer != player:
        own = Game.objects.ended().filter(player=viewer, ranked=True).exclude(deal__challenges__kind=Kind.ROUND)
        played_too = Q(deal__in=own.values("deal"))
        shown |= played_too & (_closed() | Q(deal__closes_at=None, deal__private=False))
    return player.games.ended().filter(history.played_by(player), shown, ranked=True, struck=False)
