"""The search, grades and lessons."""

from itertools import accumulate

import pytest
from hypothesis import given, settings

from game import Deal, Game, Malformed, Resign, Undo, View, legal_actions
from game.cards import RANKS, SUIT_COUNTS, pack
from game.coach import Grade, Missed, grade, lessons, teaching
from game.coach.bots import Bot
from game.coach.engine.searcher import shipped_searcher
from game.coach.planner import best_line
from game.coach.tempers import SHARE
from game.hints import hints
from game.view import ColumnView
from tests.game.tables import deck_for, decks, draw, run, seeds, twin_deck, wander

pytestmark = pytest.mark.usefixtures("small_searches")


@settings(max_examples=10)
@given(seeds)
def test_the_search_reaches_every_position_that_the_rules_do(seed):
    for _, _, game in list(wander(deck_for(seed, 2), seed, 40))[::4]:
        views = [View.of(game.table)._replace(stock=0)]
        seen = {tuple(sorted(views[0].columns))}
        for view in views:
            for after in map(view.after, view.legal_actions() if len(seen) < 150 else ()):
                if (key := tuple(sorted(after.columns))) not in seen:
                    seen.add(key)
                    views.append(after)
        # Rivals are searched again, and the count has those positions too.
        found = best_line(views[0], 150)
        assert found.positions >= min(len(seen), 150)
        assert found.positions == min(len(seen), 150) or not found.stuck


def test_an_answer_does_not_depend_on_the_searches_before_it():
    views = [View.of(game.table) for suits in SUIT_COUNTS for _, _, game in wander(deck_for(1, suits), 1, 30)]
    assert [best_line(view, 300) for view in views] == [best_line(view, 300) for view in views[::-1]][::-1]


def test_a_search_for_more_positions_than_there_is_room_for_still_answers():
    view = View.of(draw(*(run("K", "7", suit) + " " + run("Q", "5", suit) for suit in "SHDC"), rest=""))
    line = best_line(view, 10**9)
    assert 100_000 < line.positions <= 12 * 44_000
    for move in line.actions:
        view = view.after(move)


def test_more_tempers_never_find_a_worse_plan_and_sometimes_a_better():
    views = []
    for number in range(4):
        start = Game.start(deck_for(number, 4))
        games = accumulate(Bot(300, 0).play(start.table)[0], Game.apply, initial=start)
        views += [View.of(game.table) for game in list(games)[::12]]
    gains = [best_line(view, SHARE).cost - best_line(view, 4 * SHARE).cost for view in views]
    assert min(gains) == 0
    assert max(gains) > 1000


def test_a_lines_chance_runs_from_a_lost_table_to_a_won_one():
    lost, won = draw(rest="KH"), draw(run("K", "2"), "AS", rest="")
    openings = [Game.start(deck_for(0, suits)).table for suits in (4, 2, 1)]
    chances = [best_line(View.of(table), 100).chance for table in (lost, *openings, won)]
    assert chances == sorted(set(chances))
    assert (chances[0], chances[-1]) == (0, 100)


def test_a_playout_uses_each_card_of_the_pack_once():
    ends = [shipped_searcher().play_out(2, seed, 200)[0] for seed in range(8)]
    assert 8 in [len(end.runs) for end in ends]
    for end in ends:
        seen = [card for column in end.columns for card in column.up]
        seen += [rank + suit for suit in end.runs for rank in RANKS]
        assert len(seen) + 44 - end.turned + end.stock == 104
        assert all(seen.count(card) <= pack(2).count(card) for card in seen)


@pytest.mark.parametrize("positions", [1, 30, 600])
@pytest.mark.parametrize("suits", ["SSS", "SHS", "SHD"])
def test_a_search_finds_its_way_to_a_deal_however_many_columns_it_must_fill(suits, positions):
    view = View.of(draw(*(run("K", "3", suit) for suit in suits), rest="", stock="KS " * 10))
    *moves, last = best_line(view, positions).actions
    for move in moves:
        view = view.after(move)
    assert last == Deal()
    assert last in view.legal_actions()


def test_a_search_takes_no_more_cards_face_down_than_its_piles_can_hold():
    view = View.of(draw("8S", "7S"))
    lines = [best_line(view._replace(columns=(*view.columns[:9], ColumnView(down, ()))), 20) for down in (5, 6, 200)]
    assert lines[0] == lines[1] == lines[2]


def test_part_of_a_pack_gets_no_grade():
    with pytest.raises(Malformed):
        grade(pack(1)[1:])


def test_decks_get_every_grade():
    assert {grade(deck_for(number, 4)) for number in range(24)} == set(Grade)


def hasty_opening():
    """A deck whose first table offers a move in suit, and which the player will deal on at once."""
    openings = (deck_for(number, 4) for number in range(50))
    return next(deck for deck in openings if hints(View.of(Game.start(deck).table))[0].plan.joins > 0)


def test_dealing_with_a_good_move_in_sight_is_a_lesson():
    deck = hasty_opening()
    [lesson] = lessons(deck, [Deal(), Resign()])
    assert (lesson.seq, lesson.played, lesson.reason) == (0, Deal(), Missed.TURN)
    assert Game.start(deck).replay(lesson.better).table.turned == 1
    assert lesson.to_json()["played"] == ["deal"]


def test_what_was_undone_or_played_by_another_is_no_lesson():
    deck = hasty_opening()
    assert lessons(deck, [Deal(), Undo()]) == lessons(deck, [Deal()], since=1) == lessons(deck, []) == []


def test_a_long_log_costs_no_more_searches_than_its_lasting_actions(monkeypatch):
    deck = hasty_opening()
    searches = []
    monkeypatch.setattr(teaching, "best_line", lambda *given: searches.append(given) or best_line(*given))
    assert [lesson.seq for lesson in lessons(deck, [Deal(), Undo()] * 4999 + [Deal()])] == [9998]
    assert len(searches) == 4


def test_the_first_hint_is_never_a_lesson(monkeypatch):
    # With no threshold, any difference between two searches would be one.
    monkeypatch.setattr(teaching, "CLEAR_LOSS", 0)
    game, actions = Game.start(deck := deck_for(2, 4)), []
    while found := hints(View.of(game.table)):
        actions.append(found[0].action)
        game = game.apply(actions[-1])
    assert lessons(deck, actions) == []


@settings(max_examples=8)
@given(decks, seeds)
def test_lessons_are_legal_and_the_same_whatever_the_unseen_cards(deck, seed):
    actions = [action for _, action, _ in wander(deck, seed, 25)]
    found = lessons(deck, actions)
    # The card that the last action shows cannot count either.
    assert lessons(twin_deck(deck, actions[:-1], seed), actions) == found
    assert len(found) <= 3
    assert [lesson.seq for lesson in found] == sorted({lesson.seq for lesson in found})
    for lesson in found:
        table = Game.start(deck).replay(actions[: lesson.seq]).table
        assert lesson.played == actions[lesson.seq] != lesson.better[0]
        early = Game(table).replay(lesson.better[:-1]).table
        assert (early.turned, early.stock) == (table.turned, table.stock)
        assert lesson.better[-1] in legal_actions(early)
