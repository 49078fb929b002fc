"""What a reminder says, in the active language. It is worked out when it is sent, from how things stand by then."""

from collections.abc import Callable
from typing import NamedTuple

from django.db.models import Q
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from game import Status
from game.table import RUNS_TO_WIN
from spiderhub.accounts.models import Player
from spiderhub.challenges import results, seats
from spiderhub.challenges.models import Invitation
from spiderhub.core.head_to_head import Result
from spiderhub.core.text import isolated
from spiderhub.deals import days
from spiderhub.play.models import Game
from spiderhub.reminders.models import Kind, Reminder
from spiderhub.rivals import tallies
from spiderhub.rivals.models import Meeting, Rivalry
from spiderhub.rivals.tallies import Row
from spiderhub.tournaments.models import Round


class News(NamedTuple):
    title: str
    body: str
    url: str
    """The path that a tap opens."""


def of(reminder: Reminder) -> News | None:
    """None if it no longer holds, or the player has seen it."""
    return None if reminder.seen else _BY_KIND[reminder.kind](reminder)


def _rival(reminder: Reminder) -> tallies.Rival | None:
    """None unless the two are still friends, and neither is banned or leaving."""
    return tallies.between(Player(pk=reminder.player_id), reminder.friend_id) if reminder.friend_id else None


def _challenge(reminder: Reminder) -> News | None:
    player_id = reminder.player_id
    invited = Invitation.objects.filter(challenge=reminder.challenge_id, player=player_id, declined=False)
    if not ((invitation := invited.select_related("challenge__deal").first()) and (rival := _rival(reminder))):
        return None
    challenge = invitation.challenge
    seated = set(challenge.taken.values_list("player", flat=True))
    is_full = len(seated) + seats.kept_from(challenge, player_id) >= challenge.seats
    if player_id in seated or is_full or not challenge.takes_players:
        return None
    title = _("%(name)s wants to race you") if challenge.race else _("%(name)s has challenged you")
    body = _tally(rival) if rival.tally.played else _("You both get the same cards.")
    return News(title % {"name": isolated(rival.name)}, body, challenge.get_absolute_url())


def _result(reminder: Reminder) -> News | None:
    """A meeting needs both games to have ended, and its counts are already on the pair's page: nothing is sealed."""
    if not (rival := _rival(reminder)):
        return None
    rivalry = Rivalry.objects.between(reminder.player_id, rival.player_id)
    if not (meeting := Meeting.objects.filter(rivalry__in=rivalry, deal=reminder.deal_id).first()):
        return None
    row = tallies.row_of(meeting, is_first=reminder.player_id < rival.player_id)
    if meeting.result == Result.DRAWN or _was_shown(row):
        return None
    compare = reverse("play:compare", args=[row.own.game, row.theirs.game])
    url = row.challenge.get_absolute_url() if row.challenge else compare
    return News(_verdict(row, isolated(rival.name)), _tally(rival), url)


def _was_shown(row: Row) -> bool:
    """Whoever finishes second is shown the result at their table, and a day's recap shows it too."""
    theirs = Game.objects.filter(pk=row.theirs.game).values("ended_at")
    shown = Q(ended_at__gt=theirs) & ~Q(status=Status.EXPIRED)
    if row.deal.day:
        shown |= Q(player__recap_seen__gte=row.deal.day)
    return Game.objects.filter(shown, pk=row.own.game).exists()


def _verdict(row: Row, name: str) -> str:
    """With the margin, where moves decided it."""
    won, both_won = row.result == "won", row.own.runs == row.theirs.runs == RUNS_TO_WIN
    count = row.theirs.moves - row.own.moves if won else row.own.moves - row.theirs.moves
    if row.went_by_time or not both_won or count <= 0:
        sentence = _("You beat %(name)s") if won else _("%(name)s beat you")
    elif won:
        sentence = ngettext("You beat %(name)s by %(count)s move", "You beat %(name)s by %(count)s moves", count)
    else:
        sentence = ngettext("%(name)s beat you by %(count)s move", "%(name)s beat you by %(count)s moves", count)
    return sentence % {"name": name, "count": count}


def _tally(rival: tallies.Rival) -> str:
    figures = {"won": rival.tally.won, "name": isolated(rival.name), "lost": rival.tally.lost}
    return _("Your tally: %(tally)s") % {"tally": _("You %(won)s, %(name)s %(lost)s") % figures}


def _round(reminder: Reminder) -> News | None:
    played = Round.objects.select_related("tournament", "challenge").get(challenge=reminder.challenge_id)
    game = results.games_of(played.challenge).filter(player=reminder.player_id).first()
    if not game or game.has_ended or not game.awaits_its_player:
        return None
    title = _("Round %(number)s is starting") % {"number": played.number}
    return News(title, isolated(played.tournament.title), game.get_absolute_url())


def _daily(reminder: Reminder) -> News | None:
    if Game.objects.filter(player=reminder.player_id, deal__day=days.today()).exists():
        return None
    return News(
        _("Today’s daily is waiting"), _("Everyone gets the same cards, and they can be won."), reverse("site:home")
    )


_BY_KIND: dict[str, Callable[[Reminder], News | None]] = {
    Kind.CHALLENGE: _challenge,
    Kind.RESULT: _result,
    Kind.ROUND: _round,
    Kind.DAILY: _daily,
}
