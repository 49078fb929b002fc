from datetime import date, timedelta, timezone

import pytest

from spiderhub.core.prepared import prepared
from spiderhub.play.models import Game


def games_of(player_id, day, status):
    return Game.objects.filter(player=player_id, deal__day=day, status=status, ranked=True).select_related("deal")


def test_it_gives_what_the_queryset_would_for_each_set_of_arguments_and_is_built_once(asha, bala):
    asha.start(), bala.start(), bala.start(suits=2, daily="today")
    builds, today = [], date(2026, 12, 25)
    lookup = prepared(lambda *args: builds.append(args) or games_of(*args).order_by("deal__suits"))
    asked = [
        (asha.player.pk, today, "playing"),
        (bala.player.pk, today, "playing"),
        (bala.player.pk, today, "' OR ''='"),
    ]
    for args in [*asked, (asha.player.pk, date(2026, 12, 24), "playing")]:
        expected = [(game, game.created_at, game.deal.line) for game in games_of(*args).order_by("deal__suits")]
        assert [(game, game.created_at, game.deal.line) for game in lookup(*args)] == expected
    assert ([len(lookup(*args)) for args in asked], len(builds)) == ([1, 2, 0], 1)


def test_a_time_is_compared_to_the_microsecond_in_any_zone(asha):
    asha.start()
    created = Game.objects.get().created_at.astimezone(timezone(timedelta(hours=5, minutes=30)))
    created_by = prepared(lambda time: Game.objects.filter(created_at__lte=time))
    assert [len(created_by(created + timedelta(microseconds=later))) for later in (-1, 0, 1)] == [0, 1, 1]


def test_an_argument_that_does_not_go_straight_into_a_filter_is_refused(db):
    with pytest.raises(TypeError, match="argument 0"):
        prepared(lambda seq: Game.objects.filter(seq=seq // 1_000_000))(1)
