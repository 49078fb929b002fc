"""A game's own page. It holds no card: its script asks the socket."""

from typing import Any

from django.db.models import Exists, OuterRef
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from game.cards import SUIT_COUNTS, SUITS
from spiderhub.accounts.identity import current_player
from spiderhub.accounts.models import Player
from spiderhub.challenges import seats
from spiderhub.challenges.models import Kind, Seat
from spiderhub.clubs.counting import clubs_playing
from spiderhub.clubs.models import Member
from spiderhub.core.clock import ms_between
from spiderhub.core.errors import Refused
from spiderhub.deals import days
from spiderhub.play import sealing
from spiderhub.play.models import Game
from spiderhub.play.views import lost_by_its_player, offer, table_page
from spiderhub.rivals import ghosts
from spiderhub.shares import befriending
from spiderhub.shares.models import Referral

# Most players have no seat, club or friend, and are spared a large query for each.
_GAMES = Game.objects.annotate(
    may_be_entered=Exists(Seat.objects.filter(player=OuterRef("player"))),
    referred=Exists(Referral.objects.filter(game=OuterRef("pk"))),
    may_count_in_a_club=Exists(Member.objects.filter(player=OuterRef("player"))),
    has_friends=Exists(Player.friends.through.objects.filter(from_player=OuterRef("player"))),
)


@require_safe
@never_cache
def play(request: HttpRequest, game_id: str) -> HttpResponse:
    game: Any = _GAMES.by_id(game_id)
    if game.player != current_player(request):
        if lost := lost_by_its_player(request, game):
            return lost
        try:
            sealing.require_watchable(game, current_player(request))
        except Refused as refused:
            return offer(request, game.deal, game, refused, status=200)
        return redirect("play:replay", game.pk)
    challenge = seats.challenge_of(game) if game.may_be_entered else None
    next_daily = None if game.deal.casual else _next_daily(game)
    strict_club = game.may_count_in_a_club and any(each.strict for each in clubs_playing(game))
    # Decided with the page, since a strip that came later would move the cards.
    has_ghosts = game.has_friends and not (challenge or game.has_ended) and ghosts.candidates(game).exists()
    config = {
        "id": game.pk,
        "deal": {"id": game.deal_id, "suits": game.deal.suits},
        "starts_in_ms": game.starts_in_ms,
        "is_round": bool(challenge and challenge.kind == Kind.ROUND),
        "day_ends_in_ms": ms_between(timezone.now(), days.end_of(days.today())),
        "time_counts": bool(challenge and challenge.policy.time_counts),
        "urls": {
            "socket": game.socket_path,
            "rivals": challenge and f"{challenge.socket_path}?view=table",
            "ghosts": reverse("rivals:api_ghosts", args=[game.pk]) if has_ghosts else None,
            "game": reverse("play:api_game", args=[game.pk]),
        },
    }
    packs = [(count, SUITS[:count]) for count in SUIT_COUNTS]
    context = {
        "game": game,
        "challenge": challenge,
        "next_daily": next_daily,
        # A result that is worth sending leads to Share, and any other to the next game.
        "fresh": game.ranked and game.deal.day in (None, days.today()),
        "has_ghosts": has_ghosts,
        "through_a_link": game.referred or (challenge and befriending.is_for_strangers(challenge)),
        "packs": packs,
        "strict_club": strict_club,
    }
    # A race orders its winners by time and a board by moves, so a private deal's board would contradict its challenge.
    context["hide_board"] = game.deal.casual or bool(challenge and game.deal.private)
    template = challenge.policy.table_template if challenge else "play/game.html"
    return table_page(request, template, "game/main.js", game.deal, config, context)


def _next_daily(game: Game) -> int | None:
    """The suit count of a daily that the player has yet to start today: as hard as this game, harder, or easier."""
    started = Game.objects.filter(player=game.player_id, deal__day=days.today()).values_list("deal__suits", flat=True)
    left = [count for count in SUIT_COUNTS if count not in started]
    return min(left, key=lambda count: (count < game.deal.suits, abs(count - game.deal.suits)), default=None)
