"""A season ends at midnight, which fixes its members. Their points are stored when its last daily closes."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from datetime import date, timedelta
from itertools import groupby
from operator import attrgetter

from django.db import transaction
from django.db.models import OuterRef, Q, QuerySet, Subquery
from django.utils import timezone

from spiderhub.accounts.models import Player
from spiderhub.clubs.models import Club, Member, Season, SeasonResult, club_topic
from spiderhub.clubs.tables import AnyTable, ClosingTable, StoredTable, Table
from spiderhub.core import locks
from spiderhub.core.errors import Refused
from spiderhub.deals import days, spans
from spiderhub.leaderboards import scoring
from spiderhub.play.models import WITH_A_MOVE, Game
from spiderhub.realtime.pubsub import pubsub

BATCH = 10
SEASONS_SHOWN = 12


def lock_all(club_ids: Iterable[str]) -> list[str]:
    """Give those that exist. Their pages look again after the commit."""
    for club_id in (held := locks.clubs(club_ids)):
        pubsub.publish_on_commit(club_topic(club_id))
    return held


def lock(club_id: str) -> Club:
    """The club as it is now, locked, and in today's season."""
    if not lock_all([club_id]):
        raise Refused("not_found")
    club = Club.objects.get(pk=club_id)
    while club.last_day < days.today():
        _end(club, club.last_day)
        club.first_day, club.last_day = _following(club)
        club.save()
    # Whatever changes a club's members takes this lock first, so these are still the members of the last day.
    for season in club.seasons.filter(stored=False, last_day__lt=days.today()):
        _fix_members(club, season)
        if season.last_day < _first_open_day():
            _store(season)
    return club


def _end(club: Club, last_day: date) -> None:
    founded_on = club.founded_on if club.first_day < club.founded_on <= last_day else None
    terms = {name: getattr(club, name) for name in ("suits", "strict", "first_day", "dropped")}
    club.seasons.create(last_day=last_day, founded_on=founded_on, **terms)


def end_before(club: Club, first_day: date) -> bool:
    """End the running season of a locked club, if one that begins on `first_day` would wipe out its points.

    It ends tonight, or last night for one that begins today. An earlier `first_day` only trims it.
    """
    today = days.today()
    if not club.first_day <= today <= first_day:
        return False
    last_day = min(today, first_day - days.ONE_DAY)
    wiped_out = Season(suits=club.suits, strict=club.strict, first_day=club.counted_from, last_day=last_day)
    if not any(row.points for row in Table(wiped_out, club.listed).rows):
        return False
    _end(club, last_day)
    return True


def _fix_members(club: Club, season: Season) -> None:
    """Give each a row, which stays whatever becomes of them. A second call does nothing."""
    if season.results.exists():
        return
    members = _there_in(season, club.members.filter(player__is_bot=False)).order_by("pk")
    SeasonResult.objects.bulk_create(
        SeasonResult(season=season, player_id=player_id, name=name, points=0, days={}, hidden=not active)
        for player_id, name, active in members.values_list("player", "name", "player__is_active")
    )


def _there_in(season: Season, members: QuerySet[Member]) -> QuerySet[Member]:
    return members.filter(joined_at__lt=days.end_of(season.last_day))


def before_ban_changes(player: Player, *, lifted: bool) -> None:
    """Call it with the player locked, before a ban or its lifting is saved."""
    hidden = SeasonResult.objects.filter(player=player, hidden=True)
    for club_id in lock_all([*_clubs_counting([player.pk]), *hidden.values_list("season__club", flat=True)]):
        lock(club_id)
    if lifted:
        hidden.update(hidden=False)


def catch_up(club: Club) -> Club:
    """For a reader, who cannot wait for the job."""
    if club.last_day >= days.today() and not club.seasons.filter(stored=False, last_day__lt=_first_open_day()).exists():
        return club
    with transaction.atomic():
        return lock(club.pk)


def _first_open_day() -> date:
    yesterday = days.today() - days.ONE_DAY
    return yesterday if timezone.now() < days.close_of(yesterday) else days.today()


def _following(club: Club) -> tuple[date, date]:
    """A calendar month is followed by the next, and any other season by one as long."""
    first = club.last_day + days.ONE_DAY
    if club.is_a_month:
        return spans.month_of(first)
    return first, club.last_day + timedelta(days=club.length)


def past(club: Club, first_day: date) -> Season:
    if not (season := club.seasons.filter(first_day=first_day).first()):
        raise Refused("not_found")
    return season


def table_of(club: Club, season: Season) -> AnyTable:
    """Until it is stored, the games that began on its last day can still change it."""
    if season.stored:
        return StoredTable(season)
    return ClosingTable(season) if season.results.exists() else Table(season, _there_in(season, club.listed))


def _store(season: Season) -> None:
    """Does nothing while the boards have yet to take in a member's game, or a merge has yet to bring one."""
    table, players = ClosingTable(season), season.results.values("player")
    games = Game.objects.filter(player__in=players, deal__in=list(table.dailies), ranked=True)
    if games.filter(Q(ended_at=None) | Q(board_due=True)).exists():
        return
    if Player.objects.filter(leaving=True, heir__in=players).exists():
        return
    SeasonResult.objects.bulk_update(table.results, ["points", "days"], batch_size=100)
    season.stored = True
    season.save()


def champions(club: Club) -> list[tuple[Season, list[SeasonResult]]]:
    """The latest seasons in which anyone earned a point, each with those who earned most. One query."""
    shown = SeasonResult.objects.filter(hidden=False)
    best = shown.filter(season=OuterRef("season")).order_by("-points").values("points")[:1]
    latest = club.seasons.filter(stored=True).order_by("-last_day").values("pk")[:SEASONS_SHOWN]
    won = shown.filter(season__in=latest, points__gt=0, points=Subquery(best)).defer("days")
    ordered = won.select_related("season", "player").order_by("-season__last_day", "pk")
    return [(season, list(results)) for season, results in groupby(ordered, lambda result: result.season)]


def lock_for_strike(game_ids: Sequence[str]) -> None:
    """Lock the clubs of these games' players, so that no season is stored with a game that is being struck."""
    lock_all(_clubs_counting(_players_of(game_ids)))


def _clubs_counting(player_ids: list[int]) -> list[str]:
    """The clubs that these players are in, or were in at the end of a season that has yet to be stored."""
    closing = SeasonResult.objects.filter(player__in=player_ids, season__stored=False)
    joined = Member.objects.filter(player__in=player_ids)
    return [*joined.values_list("club", flat=True), *closing.values_list("season__club", flat=True)]


def _players_of(game_ids: Sequence[str]) -> list[int]:
    """With their heirs, since a merge moves a guest's clubs and seasons before their games."""
    pairs = Game.objects.filter(pk__in=game_ids).values_list("player", "player__heir")
    return [player_id for pair in pairs for player_id in pair if player_id]


def strike(game_ids: Sequence[str], struck: bool) -> None:
    """Take these games out of the stored seasons, or put them back. The caller has locked their clubs, and them."""
    ended = Game.objects.filter(WITH_A_MOVE, pk__in=game_ids, ranked=True, ended_at__isnull=False)
    for game in ended.with_deal().order_by("pk"):
        if not (day := game.deal.day):
            continue
        during = Q(season__first_day__lte=day, season__last_day__gte=day, season__suits=game.deal.suits)
        results = SeasonResult.objects.filter(during, season__stored=True, player__in=_players_of([game.pk]))
        held = results.select_related("season").select_for_update(of=["self"]).order_by("pk")
        for _, rows in groupby(sorted(held, key=attrgetter("season_id")), attrgetter("season_id")):
            _recount(list(rows), game, day.isoformat(), struck)


def _recount(rows: list[SeasonResult], game: Game, day: str, struck: bool) -> None:
    """`rows` are one player's in one season. Members who have merged have several, and the game counts in one."""
    points = scoring.points(game)
    holder = next((row for row in rows if row.days.get(day) == points), None)
    result = holder or next((row for row in rows if day not in row.days), None)
    if result and holder and struck:
        del result.days[day]
    elif result and not struck and (game.strict or not result.season.strict):
        result.days[day] = points
    else:
        return
    result.points = result.season.total(result.earned)
    result.save(update_fields=["days", "points"])
    pubsub.publish_on_commit(club_topic(result.season.club_id))


def turn_next() -> bool:
    """Bring a batch of clubs up to date, and say whether that left any more to do."""
    over = Club.objects.filter(last_day__lt=days.today()).values_list("pk", flat=True)
    closed = Season.objects.filter(stored=False, last_day__lt=_first_open_day())
    # At random, so that seasons which wait for the boards hold up no other.
    due = [*over[:BATCH], *closed.order_by("?").values_list("club", flat=True)[:BATCH]]
    for club_id in due:
        # Its last member may have just left.
        with suppress(Refused), transaction.atomic():
            lock(club_id)
    return len(due) >= BATCH
