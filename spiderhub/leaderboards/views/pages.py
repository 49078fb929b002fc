"""The pages that show a board: a deal's, or a week's, a month's or all time's."""

from dataclasses import asdict
from datetime import date
from typing import Any

import msgspec
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from game.cards import SUIT_COUNTS
from spiderhub.accounts.identity import current_player
from spiderhub.challenges.models import deadline_topic
from spiderhub.challenges.standings import placing_of
from spiderhub.core.json_views import Suits, read_query
from spiderhub.deals import days, spans
from spiderhub.deals.models import Deal
from spiderhub.leaderboards import charts, live, yardsticks
from spiderhub.leaderboards.boards import Board, Filters
from spiderhub.leaderboards.scoring import POINTS_RULE, Period
from spiderhub.leaderboards.sharing import result_to_share
from spiderhub.leaderboards.views.listing import changes_to, listing
from spiderhub.play.models import WITH_A_MOVE
from spiderhub.play.sealing import is_sealed
from spiderhub.realtime.pages import Live


class Choice(msgspec.Struct):
    period: Period = Period.WEEK
    suits: Suits = 1


@require_safe
@never_cache
def of_deal(request: HttpRequest, deal_id: str) -> HttpResponse:
    return _deal_page(request, Deal.objects.by_id(deal_id))


@require_safe
@never_cache
def boards(request: HttpRequest) -> HttpResponse:
    """A period's board if the address names a period or a day, or else today's daily's."""
    if "period" in request.GET or "day" in request.GET:
        return _period_page(request)
    deals = Deal.objects.of_day(days.today())
    suits: int = read_query(request, Choice).suits
    if "suits" not in request.GET and (player := current_player(request)):
        played = player.games.filter(WITH_A_MOVE, deal__in=deals.values(), ranked=True)
        suits = played.order_by("-created_at").values_list("deal__suits", flat=True).first() or suits
    # No page waits for the solver: the week's board stands in for a daily that is still being proved.
    return _deal_page(request, deals[suits]) if suits in deals else _period_page(request)


def _deal_page(request: HttpRequest, deal: Deal) -> HttpResponse:
    if deal.casual:
        return redirect("casual:play")
    player = current_player(request)
    board = Board.of_deal(deal, player, read_query(request, Filters))
    whole = board if board.filters == Filters.listing(player) else Board.of_deal(deal, player)
    mine = deal.games.filter(player=player, ranked=True).first() if player else None
    placing = placing_of(mine) if mine else None
    sealed, share = is_sealed(deal, player), mine and whole.you and result_to_share(request, mine, whole, placing)
    listed = changes_to(request, board, deal, sealed=sealed)
    topics = [*listed.topics, deadline_topic(deal.pk), yardsticks.yardsticks_topic(deal.pk)]
    topics += [placing.challenge.topic] if placing else []
    ranked_to_share = [live.watch("share", whole)] if share and not deal.private else []
    context = listing(request, board, charts.deal_chart(board, deal.par)) | {
        "deal": deal,
        "mine": mine,
        "challenge": placing and placing.challenge,
        "placing": placing,
        # An open private deal is played from its challenge, whose link is not ours to give away.
        "playable": mine or not deal.needs_a_seat,
        "yardsticks": yardsticks.beside(deal, mine),
        "sealed": sealed,
        "share": share,
        "live": Live(topics, [deal.deadline], [*listed.boards, *ranked_to_share]),
        **(_tabs(board, deal.day, deal.suits, None) if deal.day else {}),
    }
    return render(request, "leaderboards/deal.html", context)


def _period_page(request: HttpRequest) -> HttpResponse:
    choice, day = read_query(request, Choice), spans.chosen_day(request)
    board = Board.of_period(choice.period, day, choice.suits, current_player(request), read_query(request, Filters))
    context = listing(request, board, charts.points_chart(board)) | _tabs(board, day, choice.suits, choice.period)
    context |= {"period": choice.period.value, "suits": choice.suits, "points_rule": POINTS_RULE}
    context["live"] = changes_to(request, board)
    earned_otherwise = Deal.objects.filter(old_points=True, suits=choice.suits, day__isnull=False)
    if choice.period is not Period.ALL:
        first, last = spans.week_of(day) if choice.period is Period.WEEK else spans.month_of(day)
        context |= {"first_day": first, "last_day": last, **spans.neighbours(first, last)}
        earned_otherwise = earned_otherwise.filter(day__range=(first, last))
    context["old_points_until"] = earned_otherwise.order_by("-day").values_list("day", flat=True).first()
    return render(request, "leaderboards/period.html", context)


def _tabs(board: Board, day: date, suits: int, period: Period | None) -> dict[str, Any]:
    """Links to the same day's other boards, with the filters kept. No period stands for the day's own deal."""
    deals = Deal.objects.of_day(day)
    kept = {name: 1 for name, on in asdict(board.filters).items() if on}

    def address(period: Period | None, suits: int) -> str | None:
        if period:
            return reverse(
                "leaderboards:period", query={"period": period.value, "suits": suits, "day": str(day), **kept}
            )
        return reverse("leaderboards:deal", args=[deals[suits].pk], query=kept) if suits in deals else None

    labels = {None: _("Daily"), Period.WEEK: _("Week"), Period.MONTH: _("Month"), Period.ALL: _("All time")}
    return {
        "period_tabs": [(label, address(each, suits), each == period) for each, label in labels.items()],
        "suit_tabs": [
            # A daily that nobody has asked for has no board yet.
            (each, address(period, each) or address(Period.WEEK, each), each == suits)
            for each in SUIT_COUNTS
        ],
    }
