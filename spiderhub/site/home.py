from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from game.cards import SUIT_COUNTS
from spiderhub.accounts.identity import current_player
from spiderhub.accounts.models import Player
from spiderhub.challenges import listing
from spiderhub.challenges.models import Kind
from spiderhub.core.clock import ms_between
from spiderhub.deals import days
from spiderhub.deals.models import Deal
from spiderhub.matches import listing as matches
from spiderhub.realtime.pages import Live
from spiderhub.reminders import seen
from spiderhub.rivals.models import rivals_topic
from spiderhub.site import dailies, recaps
from spiderhub.site.overview import overview_of
from spiderhub.site.templatetags.deal_names import note_challenges
from spiderhub.tournaments.listing import waiting_for

WAITING = 3
"""How many challenges have a line. The rest are under Friends."""

_DECORATION = {
    "hands": {1: ("KS", "QS", "JS", "AS"), 2: ("KS", "QH", "JS", "AH"), 4: ("KS", "QH", "JC", "AD")},
    "hand_backs": [(turn, mirror) for turn in (15, 12) for mirror in (1, -1)],
}
_EITHER_LOOK = ("primary unless-led", "if-led")
"""The classes of the daily's button, which is drawn twice where only the device knows whether another leads."""


@require_safe
@never_cache
def home(request: HttpRequest) -> HttpResponse:
    player, today = current_player(request), days.today()
    deals = dailies.deals_of(today, player)
    context = _DECORATION | {
        "day": today,
        "live": Live(),
        "dailies": dailies.dailies_from(deals, []),
        "grades": sorted((deal.suits, deal.grade) for deal in deals),
        "usual_suits": SUIT_COUNTS[0],
        "has_played": False,
        "lead": "",
        "looks": _EITHER_LOOK,
    }
    return render(request, "site/home.html", context | (_own_parts(request, player, deals) if player else {}))


def _recent_challenges(player: Player) -> list[Any]:
    """Those among friends and the matches, in one statement."""
    seats = matches.SEATS.filter(listing.recent_among_friends() | matches.recent(), player=player)
    return listing.challenges_of(seats, "score", "unrated")


def _own_parts(request: HttpRequest, player: Player, deals: list[Deal]) -> dict[str, Any]:
    own, today = overview_of(player), days.today()
    if not own.may_be_invited:
        listing.note_uninvited(request)
    seated = _recent_challenges(player) if own.may_be_seated else []
    among_friends = [each for each in seated if each.kind == Kind.FRIENDS]
    inbox = listing.inbox(among_friends, listing.received(request))
    latest = matches.latest(seated)
    match = latest if latest and not latest.played else None
    tournaments = waiting_for(player) if own.may_have_tournaments else []
    rounds = [each.own_game for each in tournaments if each.own_game]

    # The main button is for what has a clock running, and otherwise for the game that was last played.
    last = next((game for game in own.unfinished if game.pk == own.in_progress), None)
    if last and (last.pk in rounds or (match and last.deal_id == match.deal_id)):
        last = None
    lead = "round" if rounds else "match" if match else "game" if last else ""
    wanted = [game.pk for game in own.unfinished if game == last or game.closes_soon]
    if recap_day := recaps.unseen_day(player, own.days_played):
        games = dailies.games_on(player, [today, recap_day], wanted, recaps.GAMES)
    else:
        games = dailies.games_on(player, [today], wanted)
    note_challenges([game.deal for game in games], among_friends)
    todays, left = dailies.dailies_from(deals, games), [game for game in games if game.pk in wanted]
    in_progress = next((game for game in left if game.pk == own.in_progress), None) if lead == "game" else None
    if in_progress:
        left.remove(in_progress)
        inbox = [challenge for challenge in inbox if challenge.deal_id != in_progress.deal_id]
    elif lead == "game":
        lead = ""

    last_played = listing.last_played(among_friends)
    shown = inbox[:WAITING] + [each for each in (latest, last_played) if each]
    if own.has_reminders:
        seen.mark_challenges(player, [each.pk for each in shown])
    challenges = listing.changes_to(shown)
    results = dailies.changes_to(todays, player)
    topics = [*challenges.topics, *results.topics, *(each.topic for each in tournaments), rivals_topic(player.pk)]
    has_finished = any(daily.result for daily in todays)
    return {
        "recap": recaps.settled(recap_day, games) if recap_day else None,
        "has_played": own.usual_suits is not None,
        "usual_suits": own.usual_suits or SUIT_COUNTS[0],
        "lead": lead,
        "looks": ("",) if lead else _EITHER_LOOK,
        "in_progress": in_progress,
        "dailies": todays,
        "streak": own.streak,
        "next_daily_ms": has_finished and max(1, ms_between(timezone.now(), days.end_of(today))),
        "tournaments": tournaments,
        "left": left,
        "waiting": inbox[:WAITING],
        "more_waiting": len(inbox) > WAITING,
        "last_played": last_played,
        "match": match,
        "last_match": None if match else latest,
        "rival": own.rival,
        "clubs": own.clubs,
        "live": Live(topics, challenges.moments, results.boards),
    }
