import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game import Deal, Game, Illegal, Move, legal_actions
from game.deck_files import read_tables
from game.solver import Outcome, prove, shorten, solve
from game.table import advance, lay_out
from tests.game.tables import deck_for, draw, run
from tests.outside import shared_file


def wins(table, line):
    return Game(table).replay(line).table.won


def can_be_won(table):
    """By trying everything under the ordinary rules."""
    tables, seen = [table], {tuple(sorted(table.columns))}
    for each in tables:
        for action in legal_actions(each):
            after = advance(each, action)[0]
            if (columns := tuple(sorted(after.columns))) not in seen:
                if after.won:
                    return True
                seen.add(columns)
                tables.append(after)
    return False


def test_the_reference_decks_are_won_within_a_budget():
    for table in read_tables(shared_file("oracle/decks.txt").read_text())[::3]:
        solution = solve(table, positions=200_000)
        assert solution.outcome is Outcome.WON
        assert wins(table, solution.actions)


def test_a_budget_gives_the_same_answer_every_time_and_is_never_passed():
    table = lay_out(deck_for(1, 4))
    won = solve(table)
    assert solve(table, positions=won.positions) == won
    short = solve(table, positions=won.positions - 1)
    assert (short.outcome, short.actions, short.positions) == (Outcome.UNKNOWN, (), won.positions - 1)


def test_a_search_that_is_told_to_stop_says_unknown():
    assert solve(lay_out(deck_for(1, 4)), stop=lambda: True).outcome is Outcome.UNKNOWN


def test_a_table_that_is_already_won_needs_no_action():
    solution = solve(draw(rest="", runs="S" * 8))
    assert (solution.outcome, solution.actions) == (Outcome.WON, ())


def test_too_few_cards_for_the_next_deal_is_proved_lost():
    table = draw("KS", "QS", "JS", rest="", stock=run("T", "A"), runs="S" * 7)
    assert solve(table).outcome is Outcome.LOST


@settings(max_examples=40)
@given(st.permutations((run("K", "A") + " " + run("K", "A", "H")).split()))
def test_lost_is_said_only_where_trying_everything_finds_no_win(cards):
    piles = [cards[column::10] for column in range(10)]
    table = draw(*(f"{' '.join(pile[:-1])} | {pile[-1]}" for pile in piles), runs="S" * 6)
    solution = solve(table, positions=20_000)
    assert solution.outcome is not Outcome.UNKNOWN
    assert wins(table, solution.actions) if solution.outcome is Outcome.WON else not can_be_won(table)


def test_a_table_with_moves_that_lead_nowhere_is_proved_lost():
    blocked = ["QS JS | KS", "QH JH | KH", "TS | AS", "TH | AH", "9S 9H | 8S 7H", "7S | 8H", "6S 6H | 5S", "4S 4H | 5H"]
    table = draw(*blocked, "2S | 3S", "2H | 3H", runs="S" * 6)
    assert legal_actions(table)
    assert not can_be_won(table)
    assert solve(table).outcome is Outcome.LOST


@pytest.mark.parametrize("suits", [1, 2, 4])
def test_a_shortened_line_is_a_shorter_win(suits):
    table = lay_out(deck_for(2, suits))
    first = solve(table).actions
    shorter = shorten(table, first, positions=40_000)
    assert len(shorter) < len(first)
    assert wins(table, shorter)
    assert shorten(table, first, positions=0) == first


@pytest.mark.parametrize(("line", "error"), [([Deal()], ValueError), ([Move(0, 1, 13)], Illegal)])
def test_only_a_win_can_be_shortened(line, error):
    with pytest.raises(error):
        shorten(lay_out(deck_for(0, 1)), line)


def test_a_proved_deck_comes_with_its_win():
    deck = deck_for(3, 2)
    assert wins(lay_out(deck), prove(deck, thorough=False))
