"""Replays, reviews and solutions. No page holds a card: its script asks the API, which checks again."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from spiderhub.accounts.identity import current_player, signed_out
from spiderhub.core.errors import Refused
from spiderhub.deals.models import Deal
from spiderhub.play import sealing
from spiderhub.play.models import Game
from spiderhub.play.modules import modules_of


@require_safe
@never_cache
def replay(request: HttpRequest, game_id: str) -> HttpResponse:
    game = Game.objects.by_id(game_id)
    try:
        sealing.require_watchable(game, current_player(request))
    except Refused as refused:
        return offer(request, game.deal, game, refused)
    is_open = not sealing.is_sealed(game.deal, current_player(request)) and game.has_ended
    own = game.player == current_player(request)
    review = (_("Lessons") if own else _("Review"), reverse("play:review", args=[game.pk]))
    links = [review] if is_open or (own and game.has_ended) else []
    if own:
        links.append((_("Back to the game"), game.get_absolute_url()))
    elif game.ranked and not game.player.house_level:
        links.append((_("Report this result"), reverse("moderation:report", query={"game": game.pk})))
    context = {"kind": _("Replay"), "game": game, "links": links, "has_record": is_open}
    return _watching(request, "play/watch.html", "replay/replay.js", game, context)


@require_safe
@never_cache
def review(request: HttpRequest, game_id: str) -> HttpResponse:
    game = Game.objects.by_id(game_id)
    viewer = current_player(request)
    has_lessons, has_record = game.player == viewer and game.has_ended, True
    try:
        sealing.require_open_record(game, viewer)
    except Refused as refused:
        if not has_lessons:
            return offer(request, game.deal, game, refused)
        has_record = False
    links = [(_("Watch the solution"), reverse("play:solution", args=[game.deal_id]))] if has_record else []
    if has_lessons:
        links.append((_("Back to the game"), game.get_absolute_url()))
    kind = _("Lessons") if has_lessons else _("Review")
    context = {"kind": kind, "game": game, "links": links, "has_lessons": has_lessons, "has_record": has_record}
    return _watching(request, "play/review.html", "replay/review.js", game, context)


@require_safe
@never_cache
def solution(request: HttpRequest, deal_id: str) -> HttpResponse:
    deal = Deal.objects.by_id(deal_id)
    try:
        sealing.require_unsealed(deal, current_player(request))
    except Refused as refused:
        return offer(request, deal, None, refused)
    config = {"urls": {"frames": reverse("play:api_solution", args=[deal.pk])}, "practice": {"deal": deal.pk}}
    return table_page(request, "play/watch.html", "replay/replay.js", deal, config, {"kind": _("Solution")})


def _watching(request: HttpRequest, template: str, script: str, game: Game, context: dict[str, Any]) -> HttpResponse:
    routes = {"frames": "play:api_replay", "review": "play:api_review", "lessons": "play:api_lessons"}
    urls = {name: reverse(route, args=[game.pk]) for name, route in routes.items()}
    return table_page(request, template, script, game.deal, {"urls": urls, "practice": {"game": game.pk}}, context)


def table_page(
    request: HttpRequest, template: str, script: str, deal: Deal, config: dict[str, Any], context: dict[str, Any]
) -> HttpResponse:
    """`config` is what the page's script is told."""
    config["urls"]["start"] = reverse("play:api_start")
    common = {"deal": deal, "config": config, "modules": modules_of(f"js/play/{script}")}
    return render(request, template, common | context)


def offer(request: HttpRequest, deal: Deal, game: Game | None, refused: Refused, status: int = 0) -> HttpResponse:
    """In place of what may not be seen: why not, and a game to play."""
    if game and (lost := lost_by_its_player(request, game, status or refused.status)):
        return lost
    context = {
        "deal": deal,
        "game": game,
        "yours": game and game.player == current_player(request),
        "refused": refused,
    }
    return render(request, "play/offer.html", context, status=status or refused.status)


def lost_by_its_player(request: HttpRequest, game: Game, status: int = 200) -> HttpResponse | None:
    """The reason, for the browser that the game's own player was signed out of."""
    if (why := signed_out(request)) and why.player == game.player:
        return render(request, "accounts/signed_out_of_game.html", {"signed_out": why}, status=status)
    return None
