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
from spiderhub.challenges.seats import FRIENDLY_CIRCLE
from spiderhub.core.clock import ms_between
from spiderhub.deals import days
from spiderhub.deals.models import Deal
from spiderhub.matches import listing as matches
from spiderhub.realtime.pages import Live
from spiderhub.site import dailies
from spiderhub.site.overview import overview_of
from spiderhub.site.templatetags.deal_names import note_challenges
from spiderhub.tournaments.listing import waiting_for

LEFT = 3
WAITING = 5
PLAYED = 3


@require_safe
@never_cache
def home(request: HttpRequest) -> HttpResponse:
    player, today = current_player(request), days.today()
    deals = dailies.deals_of(today, player)
    context = {
        "day": today,
        "is_today": True,
        "live": Live(),
        "dailies": dailies.dailies_from(deals, []),
        "next_daily_ms": max(0, ms_between(timezone.now(), days.end_of(today))),
        "suit_counts": SUIT_COUNTS,
        "match_choices": [(suits, None) for suits in SUIT_COUNTS],
        "usual_suits": SUIT_COUNTS[0],
        "casual_is_main": True,
        "race_seats": FRIENDLY_CIRCLE,
    }
    return render(request, "site/home.html", context | (_own_parts(request, player, deals) if player else {}))


def _own_parts(request: HttpRequest, player: Player, deals: list[Deal]) -> dict[str, Any]:
    own = overview_of(player)
    if not own.may_be_invited:
        listing.note_uninvited(request)
    invited = listing.received(request)
    seats = matches.SEATS.filter(listing.recent_among_friends() | matches.recent(), player=player)
    seated = listing.challenges_of(seats, "score", "unrated")
    among_friends = [each for each in seated if each.kind == Kind.FRIENDS]
    inbox, played = listing.inbox(among_friends, invited), [each for each in among_friends if each.played][:PLAYED]
    latest = matches.latest(seated)
    match = latest if latest and not latest.played else None
    tournaments = waiting_for(player) if own.may_have_tournaments else []
    rounds = [each.own_game for each in tournaments if each.own_game]

    # A match and a round have their own buttons. So have today's dailies and the challenges, further down.
    others = {
        game: deal
        for game, deal in own.unfinished.items()
        if game not in rounds and not (match and deal == match.deal_id)
    }
    in_progress = own.in_progress if own.in_progress in others else None
    shown = {*(deal.pk for deal in deals), *(challenge.deal_id for challenge in inbox[:WAITING])}
    left = [game for game, deal in others.items() if game != in_progress and deal not in shown][:LEFT]
    games = dailies.games_on(deals, player, also=[*left, in_progress] if in_progress else left)
    note_challenges([game.deal for game in games], among_friends)
    by_id, todays = {game.pk: game for game in games}, dailies.dailies_from(deals, games)

    challenges = listing.changes_to(inbox[:WAITING] + played + ([latest] if latest else []))
    results = dailies.changes_to(todays, player)
    topics = [*challenges.topics, *results.topics, *(each.topic for each in tournaments)]
    return {
        "dailies": todays,
        "match_choices": [(suits, own.ratings.get(suits)) for suits in SUIT_COUNTS],
        "match": match,
        "last_match": None if match else latest,
        "usual_suits": own.usual_suits,
        "in_a_round": bool(rounds),
        "casual_is_main": not (in_progress or match or rounds),
        "tournaments": tournaments,
        "clubs": own.clubs,
        "streak": own.streak,
        "waiting": inbox[:WAITING],
        "more_waiting": len(inbox) > WAITING,
        "in_progress": by_id.get(in_progress or ""),
        "left": [by_id[game] for game in left if game in by_id],
        "played": played,
        "missed": invited.missed[:PLAYED],
        "live": Live(topics, challenges.moments, results.boards),
    }
