"""A player's seats, invitations and results. A finished challenge keeps its places whatever becomes of its players."""

from typing import Any

from django.db.models import F, Q, QuerySet

from spiderhub.accounts.models import Player
from spiderhub.challenges import finishing, results
from spiderhub.challenges.models import Challenge, Invitation, Kind, Result, Seat
from spiderhub.core import locks
from spiderhub.play.entries import Counts
from spiderhub.play.models import Game
from spiderhub.play.player_data import move_games

RELATIONS = [
    "challenges.Challenge.host",
    "challenges.Seat.player",
    "challenges.Invitation.player",
    "challenges.Result.player",
]

BATCH = 20


def merge(guest: Player, player: Player) -> bool:
    """Where a challenge is unfinished, the seat and the game change hands together, so it never sees one alone."""
    unfinished = Challenge.objects.unfinished()
    entering = unfinished.filter(taken__player=player, deal__in=guest.games.filter(ranked=True).values("deal"))
    deals = {*_first(unfinished.filter(taken__player=guest), "deal"), *_first(entering, "deal")}
    entries = Game.objects.filter(player__in=[guest, player], deal__in=deals, ranked=True)
    locks.games(entries.values_list("pk", flat=True))
    concerned = unfinished.filter(deal__in=deals, taken__player__in=[guest, player]).values_list("pk", flat=True)
    if not (codes := set(concerned) or _referring_to(guest)):
        return False
    held = _lock_as_they_stand(codes)
    move_games(entries.filter(player=guest), player)
    _vacate(
        Seat.objects.filter(challenge__in=player.seats.filter(challenge__in=codes).values("challenge"), player=guest)
    )
    guest.invitations.filter(challenge__in=player.invitations.filter(challenge__in=codes).values("challenge")).delete()
    for model in (Seat, Invitation, Result):
        model.objects.filter(challenge__in=codes, player=guest).update(player=player)
    Challenge.objects.filter(pk__in=codes, host=guest).update(host=player)
    _finish_decided(held)
    return True


def delete(player: Player) -> bool:
    if not (codes := _referring_to(player)):
        return False
    counting = Challenge.objects.unfinished().filter(pk__in=codes).exclude(kind=Kind.FRIENDS)
    games = player.games.filter(ranked=True, deal__in=counting.values("deal"))
    locks.games(games.values_list("pk", flat=True))
    held = _lock_as_they_stand(codes)
    for challenge in counting.filter(taken__player=player):
        for game in games.filter(Q(seq__gt=0) | Q(shown=True), deal=challenge.deal_id):
            results.keep(challenge, game)
    _vacate(player.seats.filter(challenge__in=codes))
    player.invitations.filter(challenge__in=codes).delete()
    Result.objects.filter(challenge__in=codes, player=player).update(player=None, game=None)
    Challenge.objects.filter(pk__in=codes, host=player).update(host=None)
    _finish_decided(held)
    return True


def export(player: Player) -> dict[str, Any]:
    hosted = Challenge.objects.filter(host=player).order_by("created_at", "pk")
    finished = Result.objects.filter(player=player).order_by("pk")
    return {
        "challenges_hosted": hosted.values("code", "deal", "friendly", "race", "seats", "created_at", "closes_at"),
        "seats": player.seats.order_by("pk").values("challenge", "taken_at", "seen_at"),
        "invitations": player.invitations.order_by("pk").values("challenge", "declined"),
        "challenge_results": finished.values("challenge", "game", "place", *Counts._fields),
    }


def _first(rows: QuerySet[Any], field: str) -> list[str]:
    return list(rows.values_list(field, flat=True)[:BATCH])


def _referring_to(player: Player) -> set[str]:
    """The codes of some challenges that refer to the player."""
    for model in (Seat, Invitation, Result):
        if codes := _first(model.objects.filter(player=player), "challenge"):
            return set(codes)
    return set(_first(Challenge.objects.filter(host=player), "pk"))


def _lock_as_they_stand(codes: set[str]) -> list[str]:
    """Lock them, and finish those whose time is up before anything changes. Gives the codes of those still open."""
    held = finishing.lock_all(codes)
    for challenge in held:
        if not challenge.is_open:
            finishing.finish_if_due(challenge)
    return [challenge.pk for challenge in held if not challenge.finished_at]


def _vacate(seats: QuerySet[Seat]) -> None:
    """In an open challenge the seat goes with its player, so that nobody waits for it or is offered it again."""
    Challenge.objects.unfinished().filter(pk__in=seats.values("challenge")).update(seats=F("seats") - 1)
    seats.delete()


def _finish_decided(codes: list[str]) -> None:
    for challenge in finishing.lock_all(codes[: finishing.BATCH]):
        finishing.finish_if_due(challenge)
