from datetime import timedelta
from functools import cache

import pytest

from benchmarks.screening import by_hints, mirrored
from game import action_to_json
from game.coach import autoplay
from spiderhub.core.errors import Refused
from spiderhub.deals.models import Deal
from spiderhub.moderation import coach_lines, coached, copies
from spiderhub.moderation.models import Flag, Screening, Sign
from spiderhub.play.models import Game
from tests.spiderhub.accounts.helpers import bot
from tests.spiderhub.people import DEAL, RESIGN, UNDO, act, win

hinted_line = cache(by_hints)


def deck_of(game):
    return Deal.objects.get(pk=game["deal"]["id"]).cards


def follow_the_hints(game, *before):
    return act(game, *before, *map(action_to_json, hinted_line(deck_of(game))[:-1]), RESIGN)


def flagged():
    while copies.match_next() | coached.compare_next():
        pass
    return list(Flag.objects.filter(sign=Sign.COACH).values_list("game", flat=True))


def test_a_person_who_follows_uncounted_hints_is_flagged_and_not_punished(asha, bala, person):
    game = follow_the_hints(asha.start(), DEAL, UNDO)
    openly = bala.start()
    Game.objects.filter(pk=openly["id"]).update(hints=100)
    for other in (openly, bot(person()).start(), asha.start()):
        follow_the_hints(other)
    assert flagged() == [game["id"]]
    assert "follows the hints move for move in 24 of 24" in Flag.objects.get(sign=Sign.COACH).evidence
    assert asha.board(game)["you"]["rank"]


def test_the_strongest_bot_is_recognised_too(asha):
    deck = deck_of(asha.start())
    assert coach_lines.coach_followed(deck, autoplay(deck))


def test_a_game_as_strong_but_of_ones_own_is_cleared_after_a_few_searches(asha, monkeypatch):
    deck, asked, hints = deck_of(asha.start()), [], coach_lines.hints
    monkeypatch.setattr(coach_lines, "hints", lambda view: asked.append(view) or hints(view))
    assert coach_lines.coach_followed(deck, line := mirrored(deck)) is None
    assert 0 < len(asked) < len(line) / 4


def test_a_game_whose_search_died_is_tried_again_later_and_holds_up_no_other(asha, bala, clock, monkeypatch):
    def die(*args):
        raise Refused("busy")

    for player in (asha, bala):
        win(player.start())
    copies.match_next()
    monkeypatch.setattr(coach_lines, "coach_followed", die)
    with pytest.raises(Refused):
        coached.compare_next()
    monkeypatch.setattr(coach_lines, "coach_followed", lambda *args: "Evidence.")
    assert len(flagged()) == 1
    clock.shift(coached.CLAIM_LASTS + timedelta(seconds=1))
    assert len(flagged()) == 2
    assert not Screening.objects.exclude(coach_due_at=None).exists()
