"""The pages that hold a table. None holds a card: their scripts ask the socket and the API, which check again."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from game.cards import SUIT_COUNTS, SUITS
from spiderhub.accounts.identity import current_player, signed_out
from spiderhub.challenges import seats
from spiderhub.clubs.counting import clubs_playing
from spiderhub.core.errors import Refused
from spiderhub.deals import days
from spiderhub.deals.models import Deal
from spiderhub.play import sealing
from spiderhub.play.models import Game
from spiderhub.play.modules import modules_of


@require_safe
@never_cache
def play(request: HttpRequest, game_id: str) -> HttpResponse:
    game = Game.objects.by_id(game_id)
    if game.player != current_player(request):
        if lost := _lost_by_its_player(request, game):
            return lost
        try:
            sealing.require_watchable(game, current_player(request))
        except Refused as refused:
            return _offer(request, game.deal, game, refused, status=200)
        return redirect("play:replay", game.pk)
    challenge, next_daily = seats.challenge_of(game), None if game.deal.casual else _next_daily(game)
    strict_club = any(each.strict for each in clubs_playing(game))
    config = {
        "id": game.pk,
        "deal": {"id": game.deal_id, "par": game.deal.par, "suits": game.deal.suits, "daily": bool(game.deal.day)},
        "starts_in_ms": game.starts_in_ms,
        "urls": {
            "socket": game.socket_path,
            "rivals": challenge and f"{challenge.socket_path}?view=table",
            "game": reverse("play:api_game", args=[game.pk]),
            "challenge": reverse("challenges:api_create"),
        },
    }
    packs = [(count, SUITS[:count]) for count in SUIT_COUNTS]
    context = {
        "game": game,
        "challenge": challenge,
        "next_daily": next_daily,
        "packs": packs,
        "strict_club": strict_club,
    }
    # A race orders its winners by time and a board by moves, so a private deal's board would contradict its challenge.
    context["hide_board"] = game.deal.casual or bool(challenge and game.deal.private)
    template = challenge.policy.table_template if challenge else "play/game.html"
    return _table(request, template, "game/main.js", game.deal, config, context)


@require_safe
@never_cache
def replay(request: HttpRequest, game_id: str) -> HttpResponse:
    game = Game.objects.by_id(game_id)
    try:
        sealing.require_watchable(game, current_player(request))
    except Refused as refused:
        return _offer(request, game.deal, game, refused)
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
            return _offer(request, game.deal, game, refused)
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
        return _offer(request, deal, None, refused)
    config = {"urls": {"frames": reverse("play:api_solution", args=[deal.pk])}, "practice": {"deal": deal.pk}}
    return _table(request, "play/watch.html", "replay/replay.js", deal, config, {"kind": _("Solution")})


def _watching(request: HttpRequest, template: str, script: str, game: Game, context: dict[str, Any]) -> HttpResponse:
    routes = {"frames": "play:api_replay", "review": "play:api_review", "lessons": "play:api_lessons"}
    urls = {name: reverse(route, args=[game.pk]) for name, route in routes.items()}
    return _table(request, template, script, game.deal, {"urls": urls, "practice": {"game": game.pk}}, context)


def _table(
    request: HttpRequest, template: str, script: str, deal: Deal, config: dict[str, Any], context: dict[str, Any]
) -> HttpResponse:
    """`config` is what the page's script is told."""
    config["urls"]["start"] = reverse("play:api_start")
    common = {"deal": deal, "config": config, "modules": modules_of(f"js/play/{script}")}
    return render(request, template, common | context)


def _offer(request: HttpRequest, deal: Deal, game: Game | None, refused: Refused, status: int = 0) -> HttpResponse:
    """In place of what may not be seen: why not, and a game to play."""
    if game and (lost := _lost_by_its_player(request, game, status or refused.status)):
        return lost
    context = {
        "deal": deal,
        "game": game,
        "yours": game and game.player == current_player(request),
        "refused": refused,
    }
    return render(request, "play/offer.html", context, status=status or refused.status)


def _lost_by_its_player(request: HttpRequest, game: Game, status: int = 200) -> HttpResponse | None:
    """The reason, for the browser that the game's own player was signed out of."""
    if (why := signed_out(request)) and why.player == game.player:
        return render(request, "accounts/signed_out_of_game.html", {"signed_out": why}, status=status)
    return None


def _next_daily(game: Game) -> int | None:
    """The suit count of a daily that the player has yet to start today: as hard as this game, harder, or easier."""
    started = Game.objects.filter(player=game.player_id, deal__day=days.today()).values_list("deal__suits", flat=True)
    left = [count for count in SUIT_COUNTS if count not in started]
    return min(left, key=lambda count: (count < game.deal.suits, abs(count - game.deal.suits)), default=None)
