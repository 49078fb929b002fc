from itertools import accumulate

import pytest

from game import Deal, Move, Undo
from spiderhub.leaderboards import updates
from spiderhub.moderation import screening
from spiderhub.moderation.models import Flag, Sign
from spiderhub.play.models import Game
from tests.spiderhub.people import give_up, win

LINE = [Move(0, 1, count) for count in range(1, 61)]
OTHER = [Move(2, 3, count) for count in range(1, 61)]


@pytest.mark.parametrize(
    ("actions", "gaps", "expected"),
    [
        pytest.param(OTHER, [700] * 60, set(), id="a quick person"),
        pytest.param(OTHER, [50] * 60, {Sign.PACE}, id="a program"),
        pytest.param(OTHER, [50] * 59 + [600_000], {Sign.PACE}, id="a program that pauses once"),
        pytest.param(OTHER, [1500] * 40 + [1] * 20, set(), id="moves resent after a dropped connection"),
        pytest.param(OTHER + [Undo()] * 70, [900] * 60 + [30] * 70, set(), id="the undo key held down"),
        pytest.param(LINE[:20], [50] * 20, set(), id="too short to tell"),
        pytest.param(LINE, [3000] * 60, {Sign.SOLVER_LINE}, id="the line, copied slowly"),
        pytest.param([Deal(), Undo(), *LINE], [3000] * 62, {Sign.SOLVER_LINE}, id="the line, behind an undo"),
        pytest.param(LINE[:10] + OTHER, [3000] * 70, set(), id="the same opening"),
    ],
)
def test_what_counts_as_a_sign(actions, gaps, expected):
    log = list(zip(actions, accumulate(gaps), strict=True))
    assert {sign for sign, _ in screening.signs(log, LINE)} == expected


def screen_all():
    updates.settle()
    while screening.screen_next():
        pass


def test_a_program_is_flagged_later_and_not_punished(asha, bala, monkeypatch):
    monkeypatch.setattr(screening, "ENTRIES_AT_ONCE", 1)
    give_up(bala.start())
    game = win(asha.start())
    assert not Flag.objects.exists()
    screen_all()
    assert set(Flag.objects.values_list("game", "sign")) == {(game["id"], Sign.PACE), (game["id"], Sign.SOLVER_LINE)}
    assert asha.board(game)["you"]["rank"] == 1


def test_a_dismissed_flag_is_not_raised_again(asha):
    win(asha.start())
    screen_all()
    Flag.objects.update(dismissed=True)
    updates.repost(Game.objects.all())
    screen_all()
    assert list(Flag.objects.values_list("dismissed", flat=True)) == [True, True]
