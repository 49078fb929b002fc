"""Starting rounds and ending them. Each is a challenge, which finishes as any other does."""

from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.dispatch import Signal
from django.utils import timezone

from spiderhub.accounts.models import Player
from spiderhub.challenges import absence, finishing, hosting, results, seats
from spiderhub.challenges.models import Challenge, Kind
from spiderhub.core import limits, locks
from spiderhub.core.errors import Refused
from spiderhub.deals import lookup, stock
from spiderhub.play import ending
from spiderhub.play.models import Game, GameQuerySet
from spiderhub.realtime.pubsub import pubsub
from spiderhub.tournaments.models import Appearance, Entrant, Tournament, tournament_topic

COUNTDOWN = timedelta(seconds=4)
COUNTDOWN_FOR_EACH = timedelta(milliseconds=50)
"""Everyone's table must load before the signal."""
BREAK = timedelta(minutes=2)
"""Between the rounds of a tournament that has a start time."""
LONGEST_BREAK = timedelta(days=1)
IDLE_AFTER = timedelta(minutes=5)
"""A round in which nobody has moved for this long, and nobody is at their table, keeps no latecomer waiting."""
BATCH = 20

round_started = Signal()
"""Sent with the round's `challenge` and the `player_ids` who have a game in it, in the transaction that starts it."""


def lock_all(codes: Iterable[str]) -> None:
    """Their watchers look again after the commit."""
    for code in locks.tournaments(codes):
        pubsub.publish_on_commit(tournament_topic(code))


def lock(tournament: Tournament, actor: Player | None = None) -> Tournament:
    """The tournament as it is now, locked. Whatever its host does shows that they are here."""
    lock_all([tournament.pk])
    if actor:
        mark_present(tournament.pk, actor.pk)
    return Tournament.objects.by_code(tournament.pk)


def mark_present(code: str, player_id: int) -> None:
    Tournament.objects.filter(pk=code, host=player_id).update(host_seen_at=timezone.now())


def catch_up(tournament: Tournament) -> Tournament:
    """The tournament as it is now, with its latest round's finish, or its own lapse, taken in."""
    if tournament.playing and tournament.current and not tournament.current.is_open:
        finishing.catch_up(tournament.current)
    elif tournament.playing or tournament.over or timezone.now() < tournament.lapses_at:
        return tournament
    with transaction.atomic():
        _move_on(tournament := lock(tournament))
    return tournament


def _move_on(tournament: Tournament) -> None:
    now, latest = timezone.now(), tournament.current
    if tournament.playing and latest and latest.finished_at:
        tournament.playing, tournament.lapses_at = False, now + LONGEST_BREAK
        if tournament.started >= tournament.length:
            tournament.ended_at = now
        elif tournament.starts_at and (
            latest.results.exclude(place=None).exists() or _latecomers(tournament.pk, latest.pk).exists()
        ):
            # After a round that nobody played, the rest wait to be started, unless someone has come since.
            tournament.next_at = now + BREAK
    elif not tournament.playing and not tournament.over and tournament.lapses_at <= now:
        tournament.ended_at, tournament.next_at = now, None
    tournament.save()


def _latecomers(tournament: str | OuterRef, challenge: str | OuterRef) -> QuerySet[Entrant]:
    """Those who wait for the next round, with no seat in this one."""
    entered = Entrant.objects.filter(tournament=tournament, active=True, player__is_active=True)
    return entered.exclude(appearances__round__challenge=challenge)


def start(tournament: Tournament, player: Player | None) -> None:
    """Start the next round, on a player's say or else the clock's. While one is being played, this changes nothing."""
    tournament = catch_up(tournament)
    while not _start_from_stock(tournament, player):
        spec = stock.spec_for_stock(tournament.suits, private=True, shortened=False)
        lookup.restock(spec, limits.NEW_DEALS if player else None)


@transaction.atomic
def _start_from_stock(read: Tournament, player: Player | None) -> bool:
    """Gives False if it needs a deal, and none is in stock."""
    tournament, now = lock(read, player), timezone.now()
    entered = tournament.entrants.filter(active=True, player__is_active=True)
    entrants = dict(entered.values_list("player", "pk"))
    if player and player.pk != tournament.host_id and not (player.pk in entrants and tournament.anyone_may_start):
        raise Refused("not_host")
    if tournament.playing or tournament.started != read.started:
        return True
    if not player and not (tournament.next_at and tournament.next_at <= now):
        return True
    if tournament.over:
        raise Refused("tournament_over")
    if not entrants:
        if player:
            raise Refused("nobody_entered")
        Tournament.objects.filter(pk=tournament.pk).update(next_at=None)
        return True
    if not (deal := stock.claim(tournament.suits, private=True, shortened=False)):
        return False
    challenge = hosting.create_lobby(Kind.ROUND, deal, seats=len(entrants), closes_at=now, strict=tournament.strict)
    seats.assign_all(challenge, entrants)
    seats.give_signal(challenge, COUNTDOWN + len(entrants) * COUNTDOWN_FOR_EACH, timedelta(minutes=tournament.minutes))
    tournament.started, tournament.current = tournament.started + 1, challenge
    tournament.playing, tournament.next_at = True, None
    tournament.save()
    played = tournament.rounds.create(number=tournament.started, challenge=challenge)
    games = results.games_of(challenge).values_list("pk", "player")
    Appearance.objects.bulk_create(
        Appearance(game=game, round=played, entrant_id=entrants[player_id]) for game, player_id in games
    )
    round_started.send(Tournament, challenge=challenge, player_ids=list(entrants))
    return True


def cut_short(tournament: Tournament, player: Player, *, last: bool = False) -> None:
    """The host ends the round in play, whose games stand as they are. If it is `last`, no other follows."""
    with transaction.atomic():
        tournament, now = lock(tournament, player), timezone.now()
        if player.pk != tournament.host_id:
            raise Refused("not_host")
        if tournament.playing and (challenge := tournament.current):
            if not last and challenge.starts_at and now < challenge.starts_at:
                raise Refused("not_started")
            _end_round(tournament, challenge, _lock_games(challenge))
        if last and not tournament.over:
            tournament.ended_at, tournament.next_at, tournament.length = (
                now,
                None,
                tournament.started or tournament.length,
            )
            tournament.save()


def _lock_games(challenge: Challenge) -> GameQuerySet:
    in_play = results.games_of(challenge).filter(ended_at=None).values_list("pk", flat=True)
    return Game.objects.filter(pk__in=locks.games(in_play), ended_at=None)


def _end_round(tournament: Tournament, challenge: Challenge, held: GameQuerySet) -> None:
    """With the tournament locked, and the round's games in play, which stand as they are."""
    held.unfinished().update(expires_at=timezone.now())
    ending.expire(held)
    finishing.finish_if_due(challenge := finishing.lock(challenge))
    tournament.current = challenge
    _move_on(tournament)


def run_next() -> bool:
    """Take in finished rounds, start those whose time has come, and say whether more may be waiting."""
    _end_idle_rounds()
    for tournament in (found := _due(now := timezone.now())):
        if (tournament := catch_up(tournament)).next_at and tournament.next_at <= now:
            # Its deal may still be on its way, and the next run finds it.
            with suppress(Refused):
                start(tournament, None)
    return len(found) == BATCH


def _end_idle_rounds() -> None:
    """End the rounds that nobody is playing, if a latecomer waits, or only those who never moved have yet to finish.

    A round opens each entrant's table by itself, so unlike in a race an open table does not show that they are there.
    """
    games = Game.objects.filter(deal=OuterRef("current__deal"), ranked=True)
    only_the_absent = Exists(games.ended()) & ~Exists(games.unfinished().filter(seq__gt=0))
    held_up = only_the_absent | Exists(_latecomers(OuterRef("pk"), OuterRef("current")))
    begun = timezone.now() - finishing.ABSENT_AFTER
    running = Tournament.objects.filter(ended_at=None, playing=True, current__starts_at__lte=begun)
    for tournament in running.filter(held_up).select_related("current"):
        if (latest := tournament.current) and _is_idle(latest):
            with transaction.atomic():
                tournament = lock(tournament)
                # With its games locked, no move can come between this second look and the end.
                held = _lock_games(latest)
                if tournament.playing and tournament.current == latest and _is_idle(latest):
                    _end_round(tournament, latest, held)


def _is_idle(challenge: Challenge) -> bool:
    moved = results.games_of(challenge).filter(ended_at=None, seq__gt=0).values_list("started_at", "elapsed_ms")
    since = timezone.now() - IDLE_AFTER
    moved_lately = any(began and began + timedelta(milliseconds=ms) > since for began, ms in moved)
    return not moved or not (moved_lately or absence.someone_is_playing(challenge))


def _due(now: datetime) -> QuerySet[Tournament]:
    finished, lapsed = Q(playing=True, current__finished_at__isnull=False), Q(playing=False, lapses_at__lte=now)
    due = Tournament.objects.filter(finished | lapsed | Q(next_at__lte=now), ended_at=None)
    return due.select_related("current")[:BATCH]
