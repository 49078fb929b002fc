"""A lookup by id or code finds only what its queryset holds."""

import pytest

from spiderhub.clubs.models import Club
from spiderhub.core.errors import Refused
from spiderhub.deals.models import Deal
from spiderhub.play.models import Game
from spiderhub.tournaments.models import Tournament


def test_a_player_has_only_their_own_games(asha, bala):
    game, _ = asha.start(), bala.start()
    assert asha.player.games.by_id(game["id"]).pk == game["id"]
    for games in (bala.player.games, Game.objects.ended()):
        with pytest.raises(Refused, match="not_found"):
            games.by_id(game["id"])


def test_the_other_lookups_keep_their_filters_too(asha):
    deal = asha.start()["deal"]["id"]
    club = Club.objects.get(pk=asha.do("/api/clubs", name="Tea", suits=1)["id"])
    tournament = asha.do("/api/tournaments", title="Cup", suits=1, rounds=1, minutes=5)["code"]
    for model, lookup, key in (
        (Deal, "by_id", deal),
        (Club, "by_id", club.pk),
        (Club, "by_invite", club.invite),
        (Tournament, "by_code", tournament),
    ):
        found = getattr(model.objects, lookup)(key)
        with pytest.raises(Refused):
            getattr(model.objects.exclude(pk=found.pk), lookup)(key)
