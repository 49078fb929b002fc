"""The two kinds of challenge that players make for their friends."""

from django.utils.translation import gettext as _

from spiderhub.challenges import kinds
from spiderhub.challenges.models import Challenge, Kind


@kinds.register
class ChallengePolicy(kinds.Policy):
    """Each player starts when they like."""

    kind, race = Kind.FRIENDS, False
    run_by_players = True
    time_counts = False
    has_ghosts = True
    lists_no_shows = True
    table_template = "play/game.html"


@kinds.register
class RacePolicy(ChallengePolicy):
    race = True
    time_counts = True
    has_ghosts = False

    def deal_name(self, challenge: Challenge) -> str:
        return _("Race")
