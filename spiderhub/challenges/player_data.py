"""A player's seats, invitations and results. A finished challenge keeps its places whatever becomes of its players."""

from typing import Any

from django.db.models import Q, QuerySet

from spiderhub.accounts.models import Player
from spiderhub.challenges import finishing, results, seats
from spiderhub.challenges.models import Challenge, Invitation, Result, Seat
from spiderhub.core import locks
from spiderhub.play.entries import Counts
from spiderhub.play.models import WITH_A_MOVE, Game
from spiderhub.play.player_data import move_games, prevailing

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
    named = Q(pk__in=guest.seats.values("game"))
    entries = Game.objects.filter(Q(ranked=True) | named, player__in=[guest, player], deal__in=deals)
    locks.games(entries.values_list("pk", flat=True))
    concerned = unfinished.filter(deal__in=deals, taken__player__in=[guest, player]).values_list("pk", flat=True)
    if not (codes := set(concerned) or _referring_to(guest)):
        return False
    held = _lock_as_they_stand(codes)
    twice = guest.seats.filter(challenge__in=player.seats.filter(challenge__in=codes).values("challenge"))
    doubled = set(twice.values_list("challenge", flat=True))
    _name_entries(guest, player, [challenge.pk for challenge in held if challenge.pk not in doubled])
    move_games(entries.filter(player=guest), player)
    for challenge in held:
        if challenge.pk in doubled:
            seats.free(challenge, guest)
    twice.delete()
    guest.invitations.filter(challenge__in=player.invitations.filter(challenge__in=codes).values("challenge")).delete()
    for model in (Seat, Invitation, Result):
        model.objects.filter(challenge__in=codes, player=guest).update(player=player)
    Challenge.objects.filter(pk__in=codes, host=guest).update(host=player)
    _finish_decided(held)
    return True


def delete(player: Player) -> bool:
    if not (codes := _referring_to(player)):
        return False
    own = player.seats.filter(challenge__in=codes, challenge__finished_at=None)
    entries = player.games.filter(results.is_entry_of(own), deal__in=own.values("challenge__deal"))
    locks.games(entries.values_list("pk", flat=True))
    held = _lock_as_they_stand(codes)
    seated = set(own.values_list("challenge", flat=True))
    for challenge in held:
        if challenge.pk in seated:
            _leave_for_good(challenge, player)
    player.seats.filter(challenge__in=codes).delete()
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


def _name_entries(guest: Player, player: Player, codes: list[str]) -> None:
    """A guest's entry that is about to become practice stays the entry, and so its seat must name it."""
    played = guest.games.filter(WITH_A_MOVE, ranked=True, deal__challenges__in=codes)
    demoted = played.filter(deal__in=prevailing(played, player).values("deal"))
    for game_id, deal_id in set(demoted.values_list("pk", "deal")):
        if guest.seats.filter(challenge__in=codes, challenge__deal=deal_id, game=None).update(game=game_id):
            Game.objects.filter(pk=game_id).update(entered=True)


def _leave_for_good(challenge: Challenge, player: Player) -> None:
    """A seat in a lobby is free again. Any other stays in the results as a former player's."""
    if challenge.in_lobby:
        seats.free(challenge, player)
        return
    game = results.games_of(challenge).filter(player=player).first()
    if challenge.policy.lists_no_shows or (game and (game.seq or game.shown)):
        results.keep(challenge, game)
    seats.remove(challenge, player)


def _lock_as_they_stand(codes: set[str]) -> list[Challenge]:
    """Lock them, and finish those whose time is up before anything changes. Gives those that are still unfinished."""
    held = finishing.lock_all(codes)
    for challenge in held:
        if not challenge.is_open:
            finishing.finish_if_due(challenge)
    return [challenge for challenge in held if not challenge.finished_at]


def _finish_decided(challenges: list[Challenge]) -> None:
    for challenge in finishing.lock_all(each.pk for each in challenges[: finishing.BATCH]):
        finishing.finish_if_due(challenge)
