"""The queue. Whoever asks takes the free seat of a waiting player near their rating, or else waits in a lobby."""

from datetime import timedelta
from typing import NamedTuple

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone
from django.utils.crypto import salted_hmac

from spiderhub.accounts.house_bots import house_bot
from spiderhub.accounts.models import Player
from spiderhub.challenges import finishing, hosting, seats
from spiderhub.challenges.models import Challenge, Kind
from spiderhub.core import limits, locks
from spiderhub.deals import stock
from spiderhub.matches import ratings, skill
from spiderhub.matches.models import Match, Rating, Side, Unrated
from spiderhub.matches.skill import Skill
from spiderhub.play.models import Game
from spiderhub.realtime.pubsub import pubsub

MINUTES = {1: 15, 2: 25, 4: 40}
"""The time limit, by suit count."""
BOT_AFTER = timedelta(seconds=10)
LOBBY_LASTS = timedelta(minutes=2)
"""A lobby gets this old only if the pairing job was not running."""
COUNTDOWN = timedelta(seconds=3)
BOT_COUNTDOWN = timedelta(seconds=1)
"""For someone who has waited already."""
RATED_MEETINGS = 3
MEETINGS_COUNT_FOR = timedelta(days=1)
NO_SHOWS = 2
"""Someone who has stayed away from so many matches lately gets a house bot at once, and keeps no person waiting."""
NO_SHOWS_COUNT_FOR = timedelta(hours=1)
RESULT_STAYS = timedelta(hours=12)
"""On the home page, from when the match was asked for. Every match is over long before that."""
BATCH = 20


class Wish(NamedTuple):
    suits: int
    bot: int | None = None
    """The level of a house bot to practise against."""
    again: bool = False
    """An open match in which the player's own game has ended will not do."""


def current(player: Player) -> Challenge | None:
    """The newest open match that the player is in, marked `played` if their own game in it has ended."""
    ended = Game.objects.ended().filter(player=player, deal=OuterRef("deal"), ranked=True)
    # Filter on the seat's time, or the database reads every challenge that the player was ever in.
    recent = player.seats.filter(taken_at__gt=timezone.now() - RESULT_STAYS).values("challenge")
    matches = Challenge.objects.open().filter(kind=Kind.MATCH, pk__in=recent).annotate(played=Exists(ended))
    return matches.select_related("deal", "match").order_by("played", "-created_at").first()


def has_room(wish: Wish) -> bool:
    """Whether there is a deal in stock, or someone who may do as a rival. It is a cheap guess, and takes no lock."""
    shelf = stock.shelf_of(wish.suits, private=True, shortened=False)
    return shelf.exists() or (not wish.bot and Match.objects.filter(waiting=True, suits=wish.suits).exists())


def ask(player: Player, wish: Wish, address: str) -> Challenge | None:
    """The match that the player is in, or else a new one. Gives None if that needs a deal, and none is in stock."""
    ratings.catch_up(player.sides.all())
    with transaction.atomic():
        player = locks.player(player)
        if not ((known := current(player)) and _will_do(known, wish)):
            match = _practise(player, wish.suits, wish.bot) if wish.bot else _enqueue(player, wish.suits, address)
            if match:
                limits.MATCHES.spend(player.pk)
            return match
    if known.in_lobby and (wish.bot or wish.suits != known.deal.suits):
        # In a transaction of its own, since a queue is locked before any challenge.
        cancel([known.pk])
        return ask(player, wish, address)
    return known


def _will_do(known: Challenge, wish: Wish) -> bool:
    return not getattr(known, "played", False) or (not wish.again and wish.suits == known.deal.suits)


@transaction.atomic
def cancel(codes: list[str]) -> None:
    """Lock these matches, and end those that are still waiting."""
    for challenge in finishing.lock_all(codes):
        if challenge.in_lobby:
            finishing.set_deadline(challenge, timezone.now())
            finishing.finish_if_due(challenge)


def _practise(player: Player, suits: int, level: int) -> Challenge | None:
    if not (match := _open_lobby(suits, unrated=Unrated.PRACTICE, chosen_bot=level)):
        return None
    rating = player.ratings.filter(suits=suits).first()
    _seat(match, player, rating.skill if rating else Skill())
    _start_with_bot(match, level, COUNTDOWN)
    return match.challenge


def _enqueue(player: Player, suits: int, address: str) -> Challenge | None:
    rating, _ = Rating.objects.get_or_create(player=player, suits=suits)
    if _no_shows(player).count() >= NO_SHOWS:
        return _pair_with_a_bot(player, rating)
    digest = salted_hmac(__name__, address, algorithm="sha256").hexdigest()[:16]
    # One at a time, or two who ask together would each find nobody waiting.
    locks.match_queue(suits)
    if (match := _best_lobby(player, rating, digest)) and (challenge := finishing.lock(match.challenge)).in_lobby:
        match.challenge = challenge
        _seat(match, player, rating.skill, rating)
        _start(match, COUNTDOWN)
    elif match := _open_lobby(suits, asked_from=digest):
        _seat(match, player, rating.skill, rating)
    return match.challenge if match else None


def _no_shows(player: Player) -> QuerySet[Game]:
    """A rival's name is known before the cards are, so staying away would be a free way to choose one."""
    unseen = player.games.filter(shown=False, seq=0, ranked=True, ended_at__gt=timezone.now() - NO_SHOWS_COUNT_FOR)
    return unseen.filter(deal__challenges__kind=Kind.MATCH, deal__challenges__match__chosen_bot=None)


def _pair_with_a_bot(player: Player, rating: Rating) -> Challenge | None:
    if not (match := _open_lobby(rating.suits)):
        return None
    _seat(match, player, rating.skill, rating)
    _start_with_bot(match, skill.nearest_bot(rating.suits, rating.skill), COUNTDOWN)
    return match.challenge


def _best_lobby(player: Player, rating: Rating, digest: str) -> Match | None:
    """One that would be rated before one that would not, and then the nearest. Its `unrated` is set, but not stored."""
    waiting = Side.objects.filter(
        match__waiting=True,
        match__suits=rating.suits,
        match__challenge__closes_at__gt=timezone.now(),
        player__is_bot=player.is_bot,
        player__is_active=True,
        player__leaving=False,
    )
    near = [side for side in waiting.select_related("match__challenge") if rating.skill.is_near(side.skill)]
    for side in near:
        if side.match.asked_from == digest:
            side.match.unrated = Unrated.SAME_ADDRESS
        elif _rated_meetings(player, side.player_id).count() >= RATED_MEETINGS:
            side.match.unrated = Unrated.MET_OFTEN
    best = min(near, key=lambda side: (not side.match.rated, abs(side.mu - rating.mu)), default=None)
    return best.match if best else None


def _rated_meetings(player: Player, rival_id: int | None) -> QuerySet[Side]:
    since = timezone.now() - MEETINGS_COUNT_FOR
    return player.sides.filter(match__unrated="", match__challenge__starts_at__gt=since, match__sides__player=rival_id)


def _open_lobby(suits: int, **fields: object) -> Match | None:
    if not (deal := stock.claim(suits, private=True, shortened=False)):
        return None
    challenge = hosting.create_lobby(Kind.MATCH, deal, seats=2, closes_at=timezone.now() + LOBBY_LASTS, strict=True)
    pubsub.wake_job("pairing")
    return Match.objects.create(challenge=challenge, suits=suits, waiting=True, **fields)


def _seat(match: Match, player: Player, strength: Skill, rating: Rating | None = None) -> None:
    seats.assign(match.challenge, player)
    Side.objects.create(match=match, player=player, rating=rating, mu=strength.mu, sigma=strength.sigma)


def _start(match: Match, countdown: timedelta) -> None:
    match.waiting, match.asked_from = False, ""
    match.save()
    lasts = timedelta(minutes=MINUTES[match.suits])
    for game in seats.give_signal(match.challenge, countdown, lasts, rated=match.rated):
        match.sides.filter(player=game.player_id).update(game=game.pk)


def _start_with_bot(match: Match, level: int, countdown: timedelta) -> None:
    _seat(match, house_bot(level), skill.of_bot(match.suits, level))
    _start(match, countdown)


def seat_bots() -> bool:
    """Give a house bot to a batch of those who have waited long enough, and say whether anyone is still waiting."""
    waiting = Match.objects.filter(waiting=True, challenge__closes_at__gt=timezone.now()).select_related("challenge")
    for match in (queue := waiting.order_by("challenge__created_at")[:BATCH]):
        if match.challenge.created_at > timezone.now() - BOT_AFTER:
            break
        with transaction.atomic():
            match.challenge = finishing.lock(match.challenge)
            if match.challenge.in_lobby:
                _start_with_bot(match, skill.nearest_bot(match.suits, match.sides.get().skill), BOT_COUNTDOWN)
    return bool(queue)
