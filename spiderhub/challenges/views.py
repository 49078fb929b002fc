"""The page behind a challenge's link, and the page that sets one up. Both act through the JSON API."""

from itertools import cycle
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from game import Status
from game.cards import SUITS
from spiderhub.accounts import free_names
from spiderhub.accounts.house_bots import NAMES
from spiderhub.accounts.identity import current_player
from spiderhub.accounts.models import Player
from spiderhub.challenges import invitations, listing, results
from spiderhub.challenges.models import Challenge, Invitation
from spiderhub.challenges.seats import FRIENDLY_CIRCLE, is_seated, kept_from
from spiderhub.challenges.stages import Stage, stage_of
from spiderhub.challenges.standings import Standings
from spiderhub.core.links import link_to
from spiderhub.play import sealing
from spiderhub.play.models import had_a_move


def friends_page(request: HttpRequest, challenge: Challenge) -> HttpResponse:
    player, standings = current_player(request), Standings.of(challenge)
    challenge, state = standings.challenge, standings.to_json(request.user.pk)
    seated = standings.is_seated(request.user.pk)
    game = results.games_of(challenge).filter(player=player).first() if player and seated else None
    first = [entry for entry in state["entries"] if entry["place"] == 1]
    kept = kept_from(challenge, request.user.pk) if state["free_seats"] and not seated else 0
    stage = stage_of(standings, seated=seated, game=game, kept=kept)
    ended = [entry for entry in state["entries"] if entry["status"] != Status.PLAYING]
    placed = [entry for entry in ended if entry["place"]]
    unseated = invitations.unseated(challenge) if seated else []
    had_rivals = len(standings.rows) + len(standings.waiting) > 1
    if stage is Stage.CLOSED and not had_rivals:
        had_rivals = challenge.invitations.exists()
    live, rematch = listing.changes_to(standings.followed), standings.rematch if seated else None
    context: dict[str, Any] = {
        "challenge": challenge,
        "state": state,
        "stage": stage,
        "seated": seated,
        "game": game,
        "host": challenge.host if challenge.host and challenge.host.is_active else None,
        "best": next((entry for entry in state["entries"] if entry["status"] == Status.WON), None),
        "winners": first if had_rivals else [],
        "unopposed": sum(had_a_move(row.seq, row.counts.status) for row in standings.rows) == 1,
        "you_won": any(entry["you"] for entry in first),
        "leaders": [entry for entry in placed if entry["place"] == placed[0]["place"]] if len(ended) > 1 else [],
        "all_have_played": len(ended) == len(standings.seats) > 1,
        "unplayed": not any(row.game_id or row.seq for row in standings.rows),
        "unseated": unseated,
        "rematch_is_on": rematch and rematch.is_open,
        "played_rematch": rematch and not rematch.is_open and is_seated(rematch, player),
        "seats_are_kept": kept,
        "to_entry": challenge.entry_closes_first
        and stage is not Stage.PLAYING
        and (state["free_seats"] or state["waiting"]),
        "bot_names": NAMES,
        "seated_bot": any(seat.level for seat in standings.seats),
        "live": live._replace(moments=[*live.moments, challenge.deal.deadline]),
        "alone": (alone := len(standings.seats) == 1 and state["free_seats"]),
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
    if player and seated and state["free_seats"]:
        context |= _friends_to_invite(challenge, player, unseated)
    return render(request, "challenges/detail.html", context)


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
