from spiderhub.core.ids import new_id
from spiderhub.deals.models import Deal

GAMES, HINTS = "/api/casual/games", "/api/casual/hints"


def casual_deal(person, suits=1):
    return Deal.objects.get(pk=person.fetch(f"/api/casual/deals?suits={suits}")["deals"][0]["id"])


def log_of(deal, actions=None, **more):
    """What a device sends: a win, unless `actions` are given."""
    actions = deal.line if actions is None else actions
    times_ms = [1000 * index for index in range(len(actions))]
    return {"id": new_id(), "deal": deal.pk, "actions": actions, "times_ms": times_ms} | more
