from datetime import timedelta

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from game.cards import SUIT_COUNTS
from spiderhub.accounts.identity import current_player
from spiderhub.challenges import hosting, invitations
from spiderhub.challenges.seats import FRIENDLY_CIRCLE
from spiderhub.clubs.members import clubs_of
from spiderhub.core.clock import ms_between
from spiderhub.deals import days
from spiderhub.leaderboards.streaks import streak
from spiderhub.matches import pairing
from spiderhub.realtime.pages import Live
from spiderhub.site.dailies import changes_to, dailies_of
from spiderhub.site.history import game_in_progress, in_order_played
from spiderhub.tournaments.listing import waiting_for

LEFT = 3
WAITING = 5
PLAYED = 3
RESULTS_STAY = timedelta(days=3)
"""How long after its close a played challenge is still on the home page."""


@require_safe
@never_cache
def home(request: HttpRequest) -> HttpResponse:
    player, today = current_player(request), days.today()
    rated = {rating.suits: rating for rating in player.ratings.filter(matches__gt=0)} if player else {}
    dailies = dailies_of(today, player)
    context = {
        "day": today,
        "is_today": True,
        "live": Live(),
        "dailies": dailies,
        "next_daily_ms": max(0, ms_between(timezone.now(), days.end_of(today))),
        "suit_counts": SUIT_COUNTS,
        "match_choices": [(suits, rated.get(suits)) for suits in SUIT_COUNTS],
        "usual_suits": SUIT_COUNTS[0],
        "race_seats": FRIENDLY_CIRCLE,
    }
    if player:
        inbox, in_progress = hosting.inbox(player), game_in_progress(player)
        matches = [match] if (match := pairing.latest(player)) and not getattr(match, "played", False) else []
        if matches and in_progress and in_progress.deal_id == matches[0].deal_id:
            in_progress = None
        tournaments = waiting_for(player)
        rounds = [each.own_game for each in tournaments if each.own_game]
        if in_progress and in_progress.pk in rounds:
            in_progress = None
        # Today's dailies, the challenges, a match and a round have their own buttons.
        shown = [challenge.deal_id for challenge in inbox[:WAITING] + matches]
        unfinished = player.games.unfinished().filter(seq__gt=0).exclude(deal__day=today).exclude(deal__in=shown)
        left = unfinished.exclude(pk__in=[*rounds, in_progress.pk] if in_progress else rounds)
        since = timezone.now() - RESULTS_STAY
        played = [challenge for challenge in hosting.played(player, PLAYED) if challenge.closes_at > since]
        challenges = hosting.changes_to(inbox[:WAITING] + played + ([match] if match else []))
        ranks = changes_to(dailies, player)
        context |= {
            "match": match if matches else None,
            "last_match": None if matches else match,
            "usual_suits": player.games.order_by("-created_at").values_list("deal__suits", flat=True).first() or 1,
            "in_a_round": bool(rounds),
            "tournaments": tournaments,
            "clubs": clubs_of(player),
            "streak": streak(player),
            "waiting": inbox[:WAITING],
            "more_waiting": len(inbox) > WAITING,
            "in_progress": in_progress,
            "left": in_order_played(left.with_deal()).reverse()[:LEFT],
            "played": played,
            "missed": invitations.received(request).missed[:PLAYED],
            "live": Live(
                [*challenges.topics, *ranks.topics, *(each.topic for each in tournaments)],
                challenges.moments,
                ranks.boards,
            ),
        }
    return render(request, "site/home.html", context)
