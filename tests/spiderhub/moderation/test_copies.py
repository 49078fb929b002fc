from datetime import timedelta

import pytest

from spiderhub.moderation import copies
from spiderhub.moderation.models import Flag, Screening, Sign
from spiderhub.play.models import Game
from spiderhub.players.deleting import delete_player
from tests.spiderhub.accounts.helpers import bot, log_in, registered
from tests.spiderhub.people import DEAL, RESIGN, UNDO, act, give_up, winning_line

PEEK = [DEAL, UNDO]


@pytest.fixture
def play(clock):
    """Plays a deal's first 45 actions, a minute after the last game."""

    def play_opening(game, *, before=(), hints=0, length=45, ends=True):
        clock.shift(timedelta(minutes=1))
        Game.objects.filter(pk=game["id"]).update(hints=hints)
        return act(game, *before, *winning_line(game)[:length], *[RESIGN] * ends)

    return play_opening


def flagged():
    while copies.match_next():
        pass
    return list(Flag.objects.filter(sign=Sign.COPY).values_list("game", flat=True))


@pytest.mark.parametrize(
    ("first", "second", "is_a_copy"),
    [
        pytest.param({"before": PEEK}, {}, True, id="fewer peeks"),
        pytest.param({"hints": 30}, {}, True, id="no hints"),
        pytest.param({"hints": 30}, {"hints": 8}, True, id="a few hints as cover"),
        pytest.param({"hints": 45}, {"hints": 20}, False, id="both follow the hints openly"),
        pytest.param({}, {}, False, id="no more help"),
        pytest.param({}, {"before": PEEK}, False, id="the clean game came first"),
        pytest.param({"before": PEEK * 5, "length": 39}, {}, False, id="too little alike to tell"),
    ],
)
def test_what_counts_as_a_copy(asha, bala, play, first, second, is_a_copy):
    play(asha.start(), **first)
    game = play(bala.start(), **second)
    assert flagged() == [game["id"]] * is_a_copy


def test_the_flag_names_the_source_and_punishes_nobody(asha, bala, play):
    scout, game = play(asha.start(), before=PEEK), play(bala.start(), length=50)
    flagged()
    assert Flag.objects.get().evidence == (
        f"Its first 45 of 50 actions repeat the earlier game {scout['id']}. Hints: 0 against 0. Peeks: 0 against 1."
    )
    assert bala.board(game, "strict=1")["you"]["rank"] == 1


def test_a_copy_is_found_when_it_was_opened_first_and_its_source_ends_last(asha, bala, play):
    game = act(bala.start(), *winning_line(bala.start())[:1])
    scout = play(asha.start(), before=PEEK, ends=False)
    act(game, *winning_line(game)[1:45], RESIGN)
    assert flagged() == []
    act(scout, RESIGN)
    assert flagged() == [game["id"]]


def test_practice_can_be_copied_but_neither_it_nor_a_bot_is_flagged(asha, bala, person, play):
    give_up(asha.start())
    play(asha.start(), before=PEEK)
    play(asha.start())
    play(bot(person()).start())
    game = play(bala.start())
    assert flagged() == [game["id"]]


def test_a_scout_who_is_merged_into_the_copier_is_still_found(asha, bala, play):
    play(asha.start(), before=PEEK)
    game = play(registered(bala).start())
    log_in(asha)
    assert flagged() == [game["id"]]


def test_short_games_and_practice_on_a_closed_deal_are_not_queued(asha, clock, play):
    deal = give_up(asha.start())["deal"]["id"]
    clock.shift(timedelta(days=2))
    play(asha.start(deal=deal))
    assert not Screening.objects.exists()


def test_a_game_that_is_deleted_as_it_is_matched_is_passed_over(asha, bala, play, monkeypatch):
    play(asha.start(), before=PEEK)
    play(bala.start())
    leaving, raise_flags = bala.player, copies.raise_flags
    monkeypatch.setattr(copies, "raise_flags", lambda flags: (flags and delete_player(leaving), raise_flags(flags)))
    assert flagged() == []
    assert Screening.objects.count() == 1
