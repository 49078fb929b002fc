"""The house bots: their order, their manners, and what they cannot know."""

from functools import cache
from itertools import accumulate, pairwise
from statistics import mean

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.report import random_decks
from game import Deal, Game, Malformed, Move, legal_actions
from game.cards import SUIT_COUNTS, pack
from game.coach import autoplay
from game.coach.bots import Bot, bot_for
from game.table import advance, lay_out
from tests.game.tables import deck_for, decks, draw, run, seeds, twin_deck
from tests.outside import tapper

pytestmark = pytest.mark.usefixtures("small_searches")

WEAKER = (1, 2, 3, 4)


@cache
def played(number, suits, level):
    """Its actions, and the game before and after each."""
    actions = autoplay(deck := deck_for(number, suits), level)
    return actions, list(accumulate(actions, Game.apply, initial=Game.start(deck)))


def standings(suits, level, count=120):
    ends = (played(number, suits, level)[1][-1] for number in range(count))
    return [(*end.best, -end.moves) for end in ends]


def share_won(ours, theirs):
    return mean(own > rival for own, rival in zip(ours, theirs, strict=True))


def tappers(suits):
    play = tapper()
    return [play(deck_for(number, suits), number) for number in range(120)]


def gains(table):
    """The moves that would turn a card or complete a run."""
    return [move for move in legal_actions(table) if isinstance(move, Move) and advance(table, move)[1]]


@settings(max_examples=10)
@given(decks, seeds, st.sampled_from(WEAKER), st.integers(1, 60))
def test_a_bot_plays_alike_on_decks_that_differ_only_in_cards_not_yet_seen(deck, seed, level, steps):
    actions = autoplay(deck, level)
    twin = twin_deck(deck, actions[: steps - 1], seed)
    assert autoplay(twin, level)[: len(actions[:steps])] == actions[:steps]


@pytest.mark.parametrize("suits", SUIT_COUNTS)
def test_higher_levels_get_further(suits):
    turned = [sum(turned for _, turned, _ in standings(suits, level)) for level in WEAKER]
    assert turned == sorted(set(turned))


@pytest.mark.parametrize("suits", SUIT_COUNTS)
def test_each_level_mostly_beats_the_one_below(suits):
    for low, high in pairwise(WEAKER):
        assert share_won(standings(suits, high), standings(suits, low)) > 0.6


def test_level_1_is_an_even_match_for_the_tapper_in_one_suit():
    assert 0.35 <= share_won(standings(1, 1), tappers(1)) <= 0.65


@pytest.mark.parametrize("suits", SUIT_COUNTS)
def test_level_2_beats_the_tapper(suits):
    assert share_won(standings(suits, 2), tappers(suits)) > 0.5


@pytest.mark.parametrize("suits", SUIT_COUNTS)
@pytest.mark.parametrize("level", WEAKER)
def test_a_bot_never_comes_back_to_a_table_nor_stops_with_a_gain_or_a_deal_left(suits, level):
    for number in range(16):
        tables = [game.table for game in played(number, suits, level)[1]]
        assert len(set(tables)) == len(tables)
        assert (tables[-1].stock, gains(tables[-1])) == ((), [])


def test_a_bot_whose_search_finds_no_way_to_a_deal_still_deals():
    assert bot_for(1, 4).play(lay_out(random_decks(1, 50)[-1]))[1].stock == ()


def test_a_bot_in_haste_keeps_the_cards_that_a_deal_needs():
    table = draw(run("K", "2"), "AS", "5H", "5H", "5H", "5H", "5H", "5H", "5H", "5H", stock="KS " * 10)
    assert Bot(3, 100).play(table)[1].stock == ()


def test_a_beginner_deals_before_it_has_tidied_but_not_with_a_card_to_turn():
    pairs = ("KH 2S", "KH 3D", "KH 5S", "KH 6D", "KH 8S", "KH 9D", "KH JS", "KH QD")
    assert bot_for(4, 1).play(draw(*pairs, stock="KS " * 10))[0].index(Deal()) == 3
    table = draw(*pairs, "2C | AS", "KH 2D", stock="KS " * 10)
    for seed in range(12):
        actions, _ = Bot(3, 100, seed=seed).play(table)
        dealt_on = Game(table).replay(actions[: actions.index(Deal())]).table
        assert gains(dealt_on) == []


def test_a_bot_that_fidgets_wins_as_often_in_more_moves():
    starts = [lay_out(deck_for(number, 1)) for number in range(10)]
    calm, restless = ([Bot(200, 0, fidget).play(start) for start in starts] for fidget in (0, 60))
    waste = [
        len(slow) - len(quick)
        for (quick, one), (slow, other) in zip(calm, restless, strict=True)
        if one.won and other.won
    ]
    assert len(waste) >= 7
    assert mean(waste) > 15


def test_a_beginner_with_no_obvious_move_left_still_completes_a_run():
    assert bot_for(1, 1).play(draw(run("K", "5"), "KH " + run("7", "A")))[0][0] == Move(1, 0, 4)


def test_a_strong_bot_wins_games_of_four_suits():
    assert sum(Bot(2000, 0).play(lay_out(deck_for(number, 4)))[1].won for number in range(40)) >= 12


def test_a_bot_that_always_plans_stops_at_its_last_gain():
    (*before, last), end = Bot(20, 0).play(lay_out(deck := deck_for(0, 4)))
    assert not end.won
    assert last == Deal() or advance(Game.start(deck).replay(before).table, last)[1]


def test_a_wrong_level_or_deck_is_refused():
    with pytest.raises(ValueError, match="1 to 5"):
        autoplay(pack(1), 6)
    with pytest.raises(Malformed):
        autoplay(pack(1)[1:])
