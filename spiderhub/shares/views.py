from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from game.cards import SUIT_COUNTS
from game.table import RUNS_TO_WIN
from spiderhub.accounts.identity import current_player, require_player
from spiderhub.accounts.models import Player
from spiderhub.challenges import seats
from spiderhub.challenges.models import Challenge
from spiderhub.core.errors import Refused
from spiderhub.core.text import naming
from spiderhub.deals import days
from spiderhub.play.models import WITH_A_MOVE, Game
from spiderhub.realtime.pages import is_refresh
from spiderhub.shares import befriending, comparing, playing, sharing, table
from spiderhub.shares.models import Share


@require_safe
@never_cache
def page(request: HttpRequest, share_code: str) -> HttpResponse:
    try:
        share = Share.objects.by_code(share_code)
    except Refused:
        return render(request, "shares/gone.html", status=404)
    game, player = share.game, current_player(request)
    challenge = playing.challenge_of(share)
    timed = challenge is not None and challenge.policy.time_counts
    context = {
        "share": share,
        "sender": share.sender,
        "game": game,
        "deal": game.deal,
        "won_in_ms": game.elapsed_ms if timed else None,
        "cards": table.cards(game.deal.suits),
        "runs": [at < game.runs for at in range(RUNS_TO_WIN)],
        "same_cards": playing.way_in(share, challenge, player) is not None,
        "own": player == share.sender,
    }
    if not context["own"]:
        context |= _for_receiver(share, player, timed)
    return render(request, "shares/page.html", context)


def _for_receiver(share: Share, player: Player | None, timed: bool) -> dict[str, Any]:
    if not player:
        return {"newcomer": True, "daily_suits": SUIT_COUNTS[0]}
    mine = comparing.own_game(share, player)
    newcomer = not (mine and mine.had_a_move) and not player.games.filter(WITH_A_MOVE).exists()
    suits = SUIT_COUNTS[0] if newcomer else share.game.deal.suits
    done = player.games.ended().filter(ranked=True, deal__day=days.today(), deal__suits=suits)
    return {
        "newcomer": newcomer,
        "daily_suits": suits,
        "daily_done": done.exists,
        "unfinished": mine if mine and not mine.has_ended else None,
        "comparison": comparing.comparison(share, mine),
        "own_won_in_ms": mine.elapsed_ms if mine and timed else None,
        "offer": befriending.offer(share, player),
    }


@require_POST
def revoke(request: HttpRequest, share_code: str) -> HttpResponse:
    sharing.revoke(share_code, require_player(request))
    messages.success(request, _("That link no longer works. Sharing the result again makes a new one."))
    return redirect("site:home")


@require_safe
@never_cache
def sender(request: HttpRequest, game_id: str) -> HttpResponse:
    """The part of a result's panel that is about whoever sent the link that the game was played through."""
    game, player = Game.objects.own(game_id, current_player(request)), require_player(request)
    share = next(iter(Share.objects.shown().with_games().filter(referrals__game=game)), None)
    if share and share.sender == player:
        share = None
    link = share or seats.challenge_of(game)
    offer = befriending.offer(link, player) if link else None
    # Where the game counts between two friends, the panel has already said who won.
    said = game.ranked and game.deal.day and share and player.friends.filter(pk=share.sender.pk).exists()
    comparison = comparing.comparison(share, game) if share and not said and not game.deal.private else None
    return render(request, "shares/sender.html", {"comparison": comparison, "offer": offer})


@require_POST
def befriend(request: HttpRequest) -> HttpResponse:
    """Makes a friend of the sender of `share`, or of the host of `challenge`."""
    player, code = require_player(request), request.POST.get("share")
    try:
        link = Share.objects.by_code(code) if code else Challenge.objects.by_code(request.POST.get("challenge", ""))
        friend = befriending.befriend(link, player)
    except Refused as refused:
        full = refused.code == "too_many_friends"
        messages.error(request, refused.message if full else _("You can’t become friends through this link."))
    else:
        messages.success(request, naming(_("You and %(name)s are now friends."), friend.username))
    return redirect("site:friends")


def tell_of_new_friends(request: HttpRequest, player: Player) -> None:
    """For the Friends page, which says it once."""
    if request.method == "GET" and not is_refresh(request) and (new := befriending.take_news(player)):
        sentence = ngettext(
            "%(name)s played through your link, and is now your friend. You can remove a friend at any time.",
            "%(name)s played through your links, and are now your friends. You can remove a friend at any time.",
            len(new),
        )
        messages.success(request, naming(sentence, *(friend.username for friend in new)))
