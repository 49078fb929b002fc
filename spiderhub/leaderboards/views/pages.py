"""The pages that show a board: a deal's, or a week's, a month's or all time's."""

from dataclasses import asdict
from datetime import date
from typing import Any

import msgspec
from django.db.models import Exists, FilteredRelation, OuterRef, Q, Subquery
from django.dispatch import Signal
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from game.cards import SUIT_COUNTS
from spiderhub.accounts.identity import current_player
from spiderhub.api.json_views import Suits, read_query
from spiderhub.challenges.listing import is_invited, note_uninvited
from spiderhub.challenges.models import Seat, deadline_topic
from spiderhub.challenges.standings import placing_of
from spiderhub.core.errors import Refused
from spiderhub.core.ids import is_id
from spiderhub.deals import days, spans
from spiderhub.deals.models import Deal
from spiderhub.leaderboards import charts, updates, yardsticks
from spiderhub.leaderboards.boards import Board, Filters
from spiderhub.leaderboards.scoring import POINTS_RULE, Period
from spiderhub.leaderboards.views.listing import changes_to, listing
from spiderhub.play.sealing import is_sealed
from spiderhub.realtime.pages import Live

friends_shown = Signal()
"""Sent with a `player` and a `deal` that they have finished, when its board shows them how their friends did."""


class Choice(msgspec.Struct):
    period: Period = Period.WEEK
    suits: Suits = 1


PERIOD_NAMES = {None: _("Daily"), Period.WEEK: _("Week"), Period.MONTH: _("Month"), Period.ALL: _("All time")}
_DEALS = Deal.objects.filter(stocked=False).defer("line", "deck").annotate(due=updates.ANY_DUE, bots=yardsticks.STORED)
_SEATS = Seat.objects.filter(challenge__deal=OuterRef("pk"))


@require_safe
@never_cache
def of_deal(request: HttpRequest, deal_id: str) -> HttpResponse:
    same_day = Q(day=Subquery(Deal.objects.filter(pk=deal_id).values("day")))
    deals = _deals(request, Q(pk=deal_id) | same_day) if is_id(deal_id) else {}
    if not (deal := next((each for each in deals.values() if each.pk == deal_id), None)):
        raise Refused("not_found")
    return _deal_page(request, deal, deals)


@require_safe
@never_cache
def boards(request: HttpRequest) -> HttpResponse:
    """A period's board if the address names a period or a day, or else today's daily's."""
    day = spans.chosen_day(request)
    deals = _deals(request, Q(day=day))
    if "period" in request.GET or "day" in request.GET:
        return _period_page(request, day, deals)
    suits: int = read_query(request, Choice).suits
    played = [deal for deal in deals.values() if deal.mine and deal.mine.had_a_move]
    if played and "suits" not in request.GET:
        suits = max(played, key=lambda deal: deal.mine.created_at).suits
    # No page waits for the solver: the week's board stands in for a daily that is still being proved.
    return _deal_page(request, deals[suits], deals) if suits in deals else _period_page(request, day, deals)


def _deals(request: HttpRequest, wanted: Q) -> dict[int, Any]:
    """By suit count, with the boards caught up. Each has the player's ranked game as `mine`, and `seated`."""
    deals: Any = _DEALS.filter(wanted)
    player = current_player(request)
    if player:
        deals = deals.select_related("mine").annotate(
            mine=FilteredRelation("games", condition=Q(games__player=player, games__ranked=True)),
            seated=Exists(_SEATS.filter(player=player)),
            invited=is_invited(player),
        )
    found = [deal for deal in updates.caught_up(deals, player) if not deal.day or deal.day <= days.today()]
    for deal in found:
        deal.mine = getattr(deal, "mine", None)
        if deal.mine:
            deal.mine.deal = deal
    if player and found and not found[0].invited:
        note_uninvited(request)
    return {deal.suits: deal for deal in found}


def _deal_page(request: HttpRequest, deal: Any, deals: dict[int, Deal]) -> HttpResponse:
    """`deal` and its day's `deals` are as `_deals` gives them."""
    if deal.casual:
        return redirect("casual:play")
    player, mine = current_player(request), deal.mine
    board = Board.as_stored(deal, player, read_query(request, Filters), unlisted=not (mine and mine.has_ended))
    lists_friends = board.filters == Filters(friends=True) or (deal.private and board.filters == Filters())
    if mine and mine.has_ended and lists_friends:
        friends_shown.send(Board, player=player, deal=deal)
    placing = placing_of(mine) if mine and deal.seated else None
    sealed = is_sealed(deal, player)
    listed = changes_to(request, board, deal, sealed=sealed)
    topics = [*listed.topics, deadline_topic(deal.pk), yardsticks.yardsticks_topic(deal.pk)]
    topics += [placing.challenge.topic] if placing else []
    # A private deal's winner is its challenge's, which may go by another order.
    final = deal.closed and not deal.private
    context = listing(request, board, charts.deal_chart(board, deal.par), deal, sealed=sealed, final=final) | {
        "outdated": deal.day and deal.day < days.today(),
        "deal": deal,
        "mine": mine,
        "challenge": placing and placing.challenge,
        "placing": placing,
        # An open private deal is played from its challenge, whose link is not ours to give away.
        "playable": mine or not deal.needs_a_seat,
        "yardsticks": yardsticks.compared(deal.bots, mine),
        "sealed": sealed,
        "share": mine and mine.has_ended and mine.had_a_move and not mine.struck,
        "live": Live(topics, [deal.deadline], listed.boards),
        **(_tabs(board, deal.day, deals, deal.suits, None) if deal.day else {}),
    }
    return render(request, "leaderboards/deal.html", context)


def _period_page(request: HttpRequest, day: date, deals: dict[int, Deal]) -> HttpResponse:
    choice = read_query(request, Choice)
    board = Board.of_period(choice.period, day, choice.suits, current_player(request), read_query(request, Filters))
    span = {Period.WEEK: spans.week_of(day), Period.MONTH: spans.month_of(day)}.get(choice.period)
    final = span is not None and days.close_of(span[1]) <= timezone.now()
    context = listing(request, board, charts.points_chart(board), final=final)
    context |= _tabs(board, day, deals, choice.suits, choice.period)
    context |= {"period": choice.period.value, "suits": choice.suits, "points_rule": POINTS_RULE}
    context["live"] = changes_to(request, board)
    earned_otherwise = Deal.objects.filter(old_points=True, suits=choice.suits, day__isnull=False)
    if span:
        first, last = span
        context |= {"first_day": first, "last_day": last, **spans.neighbours(first, last)}
        earned_otherwise = earned_otherwise.filter(day__range=(first, last))
    context["old_points_until"] = earned_otherwise.order_by("-day").values_list("day", flat=True).first()
    return render(request, "leaderboards/period.html", context)


def _tabs(board: Board, day: date, deals: dict[int, Deal], suits: int, period: Period | None) -> dict[str, Any]:
    """Links to the same day's other boards, with the filters kept. No period stands for the day's own deal."""
    kept = {name: 1 for name, on in asdict(board.filters).items() if on}

    def address(period: Period | None, suits: int) -> str | None:
        if period:
            return reverse(
                "leaderboards:period", query={"period": period.value, "suits": suits, "day": str(day), **kept}
            )
        return reverse("leaderboards:deal", args=[deals[suits].pk], query=kept) if suits in deals else None

    return {
        "period_tabs": [(str(name), address(each, suits), each == period) for each, name in PERIOD_NAMES.items()],
        "suit_tabs": [
            # A daily that nobody has asked for has no board yet.
            (each, address(period, each) or address(Period.WEEK, each), each == suits)
            for each in SUIT_COUNTS
        ],
    }
