"""What each kind of link's picture says, in the active language. It is only what the link's page tells a stranger.

The pages call these too, for their picture's address, so none of them makes a query.
"""

from hashlib import sha256
from typing import NamedTuple

from django.conf import settings
from django.template.defaultfilters import floatformat
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from spiderhub.challenges import verdicts
from spiderhub.challenges.standings import Standings
from spiderhub.clubs.models import Club
from spiderhub.play.wording import outcome
from spiderhub.shares.models import Share
from spiderhub.site import logo
from spiderhub.site.languages import active_language
from spiderhub.site.templatetags.deal_names import short_deal_name
from spiderhub.site.templatetags.results import suits_name
from spiderhub.tournaments.models import Tournament
from spiderhub.tournaments.tables import Row


class Picture(NamedTuple):
    """A `title` or a `headline` is a list of wordings. The first that the fonts can write is drawn."""

    path: str
    suits: int
    title: list[str]
    headline: list[str]
    details: list[str]
    runs: int | None = None

    @property
    def version(self) -> str:
        return sha256(repr((self, settings.SITE_NAME, logo.for_pages())).encode()).hexdigest()[:16]

    @property
    def address(self) -> str:
        """Chat apps keep a picture by its address, so that changes with it. An old address gives the newest picture."""
        return f"{self.path}?v={self.version}"


def of_share(share: Share, won_in_ms: int | None) -> Picture:
    game, deal = share.game, share.game.deal
    details = [*([short_deal_name(deal)] if deal.day or deal.casual else []), suits_name(deal.suits)]
    if game.hints:
        details.append(ngettext("%(count)d hint", "%(count)d hints", game.hints) % {"count": game.hints})
    if not (game.ranked or deal.casual):
        details.append(_("practice"))
    title = [_labelled(name, share.sender.is_bot) for name in (share.sender.username, _("A player"))]
    return Picture(_path("share", share.code), deal.suits, title, [outcome(game, won_in_ms)], details, game.runs)


def of_challenge(standings: Standings) -> Picture:
    challenge = standings.challenge
    host = challenge.host.username if challenge.host and challenge.host.is_active else None
    inviting = challenge.takes_players and len(standings.seats) < challenge.seats
    details = _terms(challenge.deal.suits, challenge.strict)
    if inviting and not challenge.race and (ended := verdicts.ended(standings.rows)):
        details.append(_("To beat: %(result)s") % {"result": outcome(ended[0].counts)})
    if inviting and host:
        title = [host, _("A friend")]
        # Translators: on the line beneath a name.
        headline = _("invites you to a race") if challenge.race else _("challenges you")
    else:
        named = _("%(name)s’s race") if challenge.race else _("%(name)s’s challenge")
        unnamed = _("A Spider Solitaire race") if challenge.race else _("A Spider Solitaire challenge")
        title = [named % {"name": host}, unnamed] if host else [unnamed]
        headline = _("Play the same cards") if inviting else _standing(over=not challenge.is_open)
    return Picture(_path("challenge", challenge.code), challenge.deal.suits, title, [headline], details)


def of_club(club: Club) -> Picture:
    title, details = [club.name, _("A Spider Solitaire club")], [_("The daily deal"), *_terms(club.suits, club.strict)]
    return Picture(_path("club", club.invite), club.suits, title, [_("Join the club")], details)


def of_tournament(tournament: Tournament, winners: list[Row]) -> Picture:
    headline = [_("Join the tournament") if tournament.has_a_round_to_come else _standing(over=tournament.over)]
    if len(winners) == 1 and (name := winners[0].name):
        headline.insert(0, _("%(name)s came first") % {"name": _labelled(name, winners[0].bot)})
    details = [
        ngettext("%(rounds)s round", "%(rounds)s rounds", tournament.length) % {"rounds": tournament.length},
        _("%(minutes)s min each") % {"minutes": floatformat(tournament.minutes)},
        *_terms(tournament.suits, tournament.strict),
    ]
    title = [tournament.title, _("A Spider Solitaire tournament")]
    return Picture(_path("tournament", tournament.code), tournament.suits, title, headline, details)


def _path(route: str, code: str) -> str:
    return reverse(f"pictures:{route}", args=[active_language(), code])


def _labelled(name: str, bot: bool) -> str:
    return "{} ({})".format(name, _("bot")) if bot else name


def _terms(suits: int, strict: bool) -> list[str]:
    return [suits_name(suits), *([_("No hints")] if strict else [])]


def _standing(*, over: bool) -> str:
    return _("See how it ended") if over else _("See how it stands")
