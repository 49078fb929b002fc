"""The tutorial's tables and solutions, held to the rules."""

from collections import Counter

import pytest

from game import Deal, Refusal, legal_actions
from game.cards import RANKS
from game.table import MOST_DOWN, advance, refusal, run_length
from spiderhub.learn.steps import steps

STEPS = {step.title: step for step in steps()}


def tables_of(title):
    """At the start, and after each task that the rules allow."""
    tables = [STEPS[title].table]
    for task in STEPS[title].tasks:
        assert bool(refusal(tables[-1], task.action)) == task.refused
        if not task.refused:
            tables.append(advance(tables[-1], task.action)[0])
    return tables


def face_down(table):
    return sum(len(column.down) for column in table.columns)


@pytest.mark.parametrize("title", STEPS)
def test_a_step_is_part_of_a_real_table_and_the_rules_answer_each_task_as_it_says(title):
    first, *later = tables_of(title)
    assert later
    assert len(first.columns) == 10
    assert len(first.stock) in (0, 10)
    assert all(len(down) <= MOST_DOWN and (up or not down) for down, up in first.columns)
    cards = Counter([*first.stock, *(card for column in first.columns for card in column.down + column.up)])
    suits = {suit for _, suit in cards}
    assert suits == ({"S", "H"} if title == "Mixed suits" else {"S"})
    assert all(rank in RANKS and count <= 8 // len(suits) for (rank, _), count in cards.items())


def test_each_step_shows_what_it_teaches():
    assert tables_of("Move a card")[-1].columns[6].up == ("7S", "6S")
    assert run_length(tables_of("Move a run")[-1].columns[6].up) == 4
    assert [face_down(table) for table in tables_of("Turn a card")] == [2, 1, 0]
    assert [sum(not column.up for column in table.columns) for table in tables_of("An empty column")] == [1, 0]
    assert legal_actions(STEPS["Deal more cards"].table) == [Deal()]
    assert [refusal(table, Deal()) for table in tables_of("Fill the gap first")[:2]] == [Refusal.EMPTY_COLUMN, None]
    assert tables_of("Complete a run")[-1].runs == ("S",)
    _, mixed, _, joined = tables_of("Mixed suits")
    assert (mixed.columns[7].up, run_length(mixed.columns[7].up)) == (("8S", "7H"), 1)
    assert run_length(joined.columns[2].up) == 3
