from typing import Any

from django.http import HttpRequest

from spiderhub.accounts.identity import current_player
from spiderhub.core.json_views import route
from spiderhub.site.statistics import summary

_FIELDS = ("played", "won", "win_rate", "win_streak", "best_win_streak", "best_score", "fewest_moves", "best_ms")


@route("GET")
def statistics(request: HttpRequest) -> dict[str, Any]:
    by_suits = summary(current_player(request)).by_suits
    return {"suits": {str(suits): {name: getattr(each, name) for name in _FIELDS} for suits, each in by_suits.items()}}
