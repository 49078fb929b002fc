"""A tournament's players go by names of their choosing, and nothing about a round may show their own."""

from collections.abc import Mapping

from spiderhub.challenges.models import Kind
from spiderhub.deals.models import Deal


def names_on(deal: Deal) -> Mapping[int | None, str | None] | None:
    """If the deal is a round's, what each player goes by there. A former player has no name."""
    if not (deal.private and (challenge := deal.challenges.filter(kind=Kind.ROUND).first())):
        return None
    return challenge.policy.details(challenge).names
