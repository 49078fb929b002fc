"""A tournament's round, as a kind of challenge."""

from django.db.models import Value
from django.utils.translation import gettext as _

from spiderhub.challenges import kinds
from spiderhub.challenges.models import Challenge, Kind
from spiderhub.tournaments.models import Entrant


@kinds.register
class RoundPolicy(kinds.Policy):
    """It has no `finish`: a tournament is locked before its round, so `rounds.catch_up` takes in the results later."""

    kind, race = Kind.ROUND, True
    run_by_players = False
    time_counts = True
    has_ghosts = False
    lists_no_shows = False
    table_template = "tournaments/game.html"

    def deal_name(self, challenge: Challenge) -> str:
        """A deleted tournament's games stay, but its rounds' numbers do not."""
        played = getattr(challenge, "round", None)
        return _("Round %(number)s") % {"number": played.number} if played else _("Tournament round")

    def details(self, challenge: Challenge) -> kinds.Details:
        """A deleted tournament's players are all former players, so that their own names stay unseen."""
        playing = Entrant.objects.filter(appearances__round__challenge=challenge.pk).order_by("active")
        named = playing.values_list("player", "name") or challenge.taken.values_list("player", Value(""))
        return kinds.Details(names={player: name or None for player, name in named})
