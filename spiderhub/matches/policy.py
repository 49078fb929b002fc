"""A match, as a kind of challenge."""

from django.utils.translation import gettext as _

from spiderhub.challenges import kinds
from spiderhub.challenges.models import Challenge, Kind
from spiderhub.challenges.results import Row
from spiderhub.matches import verdicts


@kinds.register
class MatchPolicy(kinds.Policy):
    kind, race = Kind.MATCH, True
    run_by_players = False
    time_counts = False
    has_ghosts = False
    lists_no_shows = False
    table_template = "matches/game.html"

    def deal_name(self, challenge: Challenge) -> str:
        return _("Match")

    def details(self, challenge: Challenge) -> kinds.Details:
        return verdicts.describe(challenge)

    def finish(self, challenge: Challenge, rows: list[Row]) -> None:
        verdicts.decide(challenge, rows)
