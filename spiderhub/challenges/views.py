"""The page behind a challenge's link, and the page that makes one. Both act through the JSON API."""

from itertools import cycle
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from game.cards import SUITS
from spiderhub.accounts import free_names
from spiderhub.accounts.house_bots import TRANSLATED_NAMES
from spiderhub.accounts.identity import current_player
from spiderhub.accounts.models import Player
from spiderhub.challenges import invitations, listing, results, verdicts
from spiderhub.challenges.models import Challenge, Invitation
from spiderhub.challenges.seats import FRIENDLY_CIRCLE, kept_from
from spiderhub.challenges.stages import Stage, rematch_step, stage_of
from spiderhub.challenges.standings import Standings
from spiderhub.core.links import link_to
from spiderhub.play import sealing
from spiderhub.play.models import had_a_move


def page_context(request: HttpRequest, standings: Standings) -> dict[str, Any]:
    """For `challenges/detail.html`."""
    player, challenge, state = current_player(request), standings.challenge, standings.to_json(request.user.pk)
    seated, free_seats = standings.is_seated(request.user.pk), state["free_seats"]
    game = results.games_of(challenge).filter(player=player).first() if seated else None
    kept = kept_from(challenge, request.user.pk) if free_seats and not seated else 0
    stage = stage_of(standings, seated=seated, game=game, kept=kept)
    rematch = rematch_step(standings, stage, request.user.pk)
    ended = verdicts.ended(standings.rows)
    unseated = invitations.unseated(challenge) if seated else []
    had_rivals = len(standings.rows) + len(standings.waiting) > 1
    if stage is Stage.CLOSED and not had_rivals:
        had_rivals = challenge.invitations.exists()
    winners = [row for row in ended if row.place == 1] if had_rivals else []
    alone, live = len(standings.seats) == 1 and free_seats, listing.changes_to(standings.followed)
    context: dict[str, Any] = {
        "challenge": challenge,
        "standings": standings,
        "state": state,
        "stage": stage,
        "seated": seated,
        "game": game,
        "verdict": verdicts.of(standings.rows, request.user.pk, final=not challenge.is_open),
        "host": challenge.host if challenge.host and challenge.host.is_active else None,
        "best": ended[0].counts if ended else None,
        "who_won": verdicts.won(winners),
        "came_first": player and [row.player_id for row in winners] == [player.pk],
        "unopposed": sum(had_a_move(row.seq, row.counts.status) for row in standings.rows) == 1,
        "unplayed": not any(row.game_id or row.seq for row in standings.rows),
        "unseated": unseated,
        "rematch": rematch,
        "rematch_is_on": rematch in ("join", "see") and standings.rematch and standings.rematch.is_open,
        # A count of free seats means something only when there are few.
        "seats_left": free_seats - kept if kept < free_seats < FRIENDLY_CIRCLE else 0,
        "seats_are_kept": kept,
        "to_entry": challenge.entry_closes_first and stage is not Stage.PLAYING and (free_seats or state["waiting"]),
        "bot_names": TRANSLATED_NAMES,
        "seated_bot": any(seat.level for seat in standings.seats),
        "live": live._replace(moments=[*live.moments, challenge.deal.deadline]),
        "alone": alone,
        "link_comes_first": alone and seated and not unseated and stage is not Stage.PLAYING,
        "unnamed": player and free_names.is_generated(player),
        "unsealed": not sealing.is_sealed(challenge.deal, player),
        "makes_friends": challenge.seats_offered <= FRIENDLY_CIRCLE,
        "fan": zip("KQJA", cycle(SUITS[: challenge.deal.suits])),
        "link": link_to(request, challenge.get_absolute_url()),
    }
    if player and not seated:
        received = listing.received(request)
        context |= {"asked": challenge in received.waiting, "missed": challenge in received.missed}
    if player and stage is Stage.INVITED:
        context["earlier_game"] = player.games.exclude(seq=0).ranked_one(deal=challenge.deal)
    if player and seated and free_seats:
        context |= _friends_to_invite(challenge, player, unseated)
    return context


def _friends_to_invite(challenge: Challenge, player: Player, asked: list[Invitation]) -> dict[str, list[Player]]:
    """Those who have not been asked, and those who may be asked again."""
    unseated = (
        player.friends.filter(is_active=True).exclude(pk__in=challenge.taken.values("player")).order_by("name_key")
    )
    declined = {each.player_id: each.declined for each in asked}
    return {
        "friends": [friend for friend in unseated if friend.pk not in declined],
        "to_ask_again": [friend for friend in unseated if declined.get(friend.pk)],
    }


@never_cache
@require_safe
def new(request: HttpRequest) -> HttpResponse:
    player = current_player(request)
    friends = list(player.friends.filter(is_active=True).only("username").order_by("name_key")) if player else []
    who = "race" if request.GET.get("kind") == "race" else "link"
    return render(request, "challenges/new.html", {"friends": friends, "who": who})
