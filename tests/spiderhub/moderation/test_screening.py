from datetime import timedelta
from itertools import accumulate

import pytest

from game import Deal, Move, Undo
from spiderhub.leaderboards.models import Entry
from spiderhub.matches import feeding, skill
from spiderhub.moderation import screening
from spiderhub.moderation.models import Flag, Sign
from spiderhub.players.deleting import delete_player
from tests.spiderhub.accounts.helpers import bot
from tests.spiderhub.matches.helpers import beat, rating_of
from tests.spiderhub.people import give_up, post_all, win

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
        pytest.param([*OTHER, *([Undo()] * 60 + OTHER) * 2], [900] * 60 + [150] * 240, set(), id="redo tapped quickly"),
        pytest.param([*OTHER[:5], *[Undo()] * 5, *OTHER[::-1]], [50] * 70, {Sign.PACE}, id="a program that undoes"),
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
    post_all()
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
    Entry.objects.exclude(game=None).update(screening_due=True)
    screen_all()
    assert list(Flag.objects.values_list("dismissed", flat=True)) == [True, True]


def test_a_game_that_is_deleted_as_it_is_screened_is_passed_over(asha, bala, monkeypatch):
    win(asha.start())
    kept, leaving, signs = win(bala.start()), asha.player, screening.signs
    monkeypatch.setattr(screening, "signs", lambda *args: (delete_player(leaving), signs(*args))[1])
    screen_all()
    assert set(Flag.objects.values_list("game", flat=True)) == {kept["id"]}


def test_a_bot_is_not_flagged_for_being_a_program(asha):
    win(bot(asha).start())
    screen_all()
    assert not Flag.objects.exists()


def test_a_rating_that_one_loser_feeds_is_flagged_and_left_as_it_is(asha, bala, clock, monkeypatch):
    monkeypatch.setattr(skill, "NEAR", 2000)
    for _ in range(feeding.FEWEST_WINS):
        screen_all()
        assert not Flag.objects.exists()
        beat(asha, bala, clock)
        clock.shift(timedelta(hours=9))
    rating = rating_of(asha)
    screen_all()
    assert list(Flag.objects.values_list("game__player", "sign")) == [(asha.player.pk, Sign.FED_RATING)]
    assert rating_of(asha) == rating
