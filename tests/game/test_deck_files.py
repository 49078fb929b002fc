import json
import textwrap

import pytest

from game import Game, Malformed, shuffle
from game.deck_files import has_stock_apart, read_tables
from game.records import write_record
from game.solver import solve
from game.table import lay_out

DECK, OTHER = shuffle(bytes(32), 4), shuffle(bytes(32), 1)
TABLE = lay_out(DECK)


def rows(deck, *lengths, between=" "):
    cards = iter(deck)
    return "\n".join(between.join(next(cards) for _ in range(length)) for length in lengths)


def piles(table):
    plays = [" ".join([*(f"|{card}" for card in down), *up]) for down, up in table.columns]
    stock = ("",) * (50 - len(table.stock)) + table.stock
    return "\n".join(
        [
            *(f"Play{index}: {cards}" for index, cards in enumerate(plays)),
            *(f"Deal{index}: {' '.join(stock[index * 10 : index * 10 + 10])}" for index in range(5)),
            "Off: " + " ".join(f"K{suit}" for suit in table.runs),
        ]
    )


LAYOUTS = {
    "rows of ten": lambda deck: rows(deck, *[10] * 10, 4),
    "rows of thirteen": lambda deck: rows(deck, *[13] * 8),
    "two packs": lambda deck: rows(deck, 52, 52),
    "a card a line": lambda deck: "\n".join(deck),
    "title and commas": lambda deck: "spider\n" + rows(deck, *[10] * 5, 4, 50, between=",").replace("\n", ",\n"),
    "a title with a card in it": lambda deck: "Game 7, as dealt\n\n" + rows(deck, 104),
    "table and stock": lambda deck: f"Table\n{rows(deck, *[10] * 5, 4)}\n\nStock\n{rows(deck[54:], *[10] * 5)}",
    "wrapped at a margin": lambda deck: textwrap.fill(" ".join(deck).replace("T", "10"), 30),
    "a few lines broken anywhere": lambda deck: rows(deck, 30, 41, 33),
    "a padded picture": lambda deck: rows([f"{card.replace('T', '10'):>3}" for card in deck], *[10] * 5, 4, *[10] * 5),
    "a sheet with short rows filled": lambda deck: (
        rows(deck, *[10] * 5, 4, between=";") + ";" * 6 + "\n" + rows(deck[54:], 50)
    ),
    "titles and a rule": lambda deck: f"मकड़ी का जाला\n2026-03-02\n{'=' * 120}\n{rows(deck, 104)}",
    "a comment and a line separator": lambda deck: f"# Friday\u2028{rows(deck, 104)}",
    "piles with marks in their own cells": lambda deck: piles(lay_out(deck)).replace("|", "| ").replace(" ", ","),
    "a terminal's colours": lambda deck: " ".join(f"\x1b[1;31m{card}\x1b[0m" for card in deck),
    "piles": lambda deck: "# Friday\n" + piles(lay_out(deck)),
    "piles in a log": lambda deck: f"print-layout-begin\n{piles(lay_out(deck))}\nprint-layout-end",
    "piles with no marks": lambda deck: piles(lay_out(deck)).replace("|", "").lower(),
    "piles with a marked stock": lambda deck: piles(lay_out(deck)).replace("Deal0: ", "Deal0: |"),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_each_layout_gives_the_tables_that_were_written(layout):
    assert read_tables(f"{LAYOUTS[layout](DECK)}\n{LAYOUTS[layout](OTHER)}") == [TABLE, lay_out(OTHER)]


def test_a_row_of_headings_is_passed_over():
    assert read_tables(",".join(f"card {n}" for n in range(104)) + "\n" + ",".join(DECK)) == [TABLE]


def test_every_position_of_a_game_is_read_from_its_piles():
    game = Game.start(OTHER)
    for action in solve(game.table).actions:
        game = game.apply(action)
        assert read_tables(piles(game.table)) == [game.table]


def test_a_run_may_be_written_by_its_ends():
    plays = ["|AS KS..3S", "2S", *[""] * 8]
    text = "".join(f"Play{index}: {cards}\n" for index, cards in enumerate(plays)) + "Off:" + " KS" * 7
    assert read_tables(text)[0].columns[0] == (("AS",), tuple(rank + "S" for rank in "KQJT9876543"))


@pytest.mark.parametrize("layout", ["rows of thirteen", "piles"])
@pytest.mark.parametrize(("usual", "others"), [("S", "H"), ("S", "C"), ("SH", "SD"), ("SH", "HC"), ("SH", "DC")])
def test_a_deck_in_other_suits_is_read_in_the_usual_ones(usual, others, layout):
    deck = shuffle(bytes(32), len(usual))
    assert read_tables(LAYOUTS[layout](deck).translate(str.maketrans(usual, others))) == [lay_out(deck)]


def test_finished_runs_in_another_suit_are_renamed_with_the_rest():
    text = "Play0: KD..2D\nPlay1: AD\n" + "".join(f"Play{n}:\n" for n in range(2, 10)) + "Off:" + " KD" * 7
    [table] = read_tables(text)
    assert (table.runs, table.columns[1].up) == (("S",) * 7, ("AS",))


@pytest.mark.parametrize("form", ["{}", "\n```json\n{}\n```"])
def test_a_record_gives_its_opening_table(form):
    text = form.format(json.dumps(write_record(bytes(32), DECK, [], []), indent=1))
    assert read_tables(text) == [TABLE]
    with pytest.raises(Malformed, match="already gives the order"):
        read_tables(text, stock_from_end=True)


NOTATIONS = {
    "a dash before each card": lambda card: f"-{card}",
    "brackets": lambda card: f"<{card}>",
    "a label": lambda card: f"the card is {card}",
    "the suit first": lambda card: card[::-1],
    "rank and suit apart": lambda card: " ".join(card),
    "ranks alone": lambda card: card[0],
    "numbers": lambda card: str(sorted(DECK).index(card)),
    "words": lambda card: f"{card[0]} of spades",
    "pictures": lambda card: chr(0x1F0A1 + DECK.index(card) % 13),
    "a spreadsheet's errors": lambda card: "#NAME?",
}


@pytest.mark.parametrize("width", [1, 13, 104])
@pytest.mark.parametrize("notation", NOTATIONS)
def test_a_deck_in_another_notation_is_never_passed_over(notation, width):
    odd, usual = rows(map(NOTATIONS[notation], DECK), *[width] * (104 // width)), rows(DECK, *[13] * 8)
    for decks, line in (([usual, odd, usual], 10), ([odd, usual], 1), ([piles(TABLE), odd], 18)):
        with pytest.raises(Malformed, match=rf"^lines? {line}\b"):
            read_tables("\n\n".join(decks))


COLUMNS = [[*down, *up] for down, up in TABLE.columns]
DEALT_TO = [list(TABLE.stock[index::10]) for index in range(10)]
STOCK = list(TABLE.stock)
ORDERS = {
    "the stock, then columns": ([STOCK, *COLUMNS], "columns"),
    "the stock's deals, then columns": ([*(STOCK[at : at + 10] for at in range(0, 50, 10)), *COLUMNS], "columns"),
    "columns, then the stock": ([*COLUMNS, STOCK], "columns"),
    "each column with its stock cards": ([a + b for a, b in zip(COLUMNS, DEALT_TO, strict=True)], "columns"),
    "each column, then its stock cards": ([c for pair in zip(COLUMNS, DEALT_TO, strict=True) for c in pair], "columns"),
    "the stock, then the table": ([STOCK, list(DECK[:54])], "stock seems to come first"),
}
GROUPINGS = {
    "lines": lambda groups: "\n".join(map(" ".join, groups)),
    "paragraphs": lambda groups: "\n\n".join(map("\n".join, groups)),
    "titles": lambda groups: "".join("Pile\n" + "\n".join(group) + "\n" for group in groups),
    "cells": lambda groups: ",".join(map(" ".join, groups)),
    "bars": lambda groups: " | ".join(map(" ".join, groups)),
    "lists": json.dumps,
}


@pytest.mark.parametrize("grouping", GROUPINGS)
@pytest.mark.parametrize("order", ORDERS)
def test_a_table_listed_in_another_order_is_refused_with_the_cause(order, grouping):
    groups, cause = ORDERS[order]
    with pytest.raises(Malformed, match=f"^line.*{cause}"):
        read_tables(GROUPINGS[grouping](groups))


def test_a_stock_may_be_listed_from_its_bottom():
    text = rows(DECK[:54] + DECK[94:] + DECK[84:94] + DECK[74:84] + DECK[64:74] + DECK[54:64], *[10] * 5, 4, 50)
    assert read_tables(text, stock_from_end=True) == [TABLE]
    assert (has_stock_apart(text), has_stock_apart(rows(DECK, 104))) == (True, False)


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        (rows(DECK, *[10] * 10, 3), f"lines 1 to 11: 103 cards, not 104; missing {DECK[-1]}"),
        (f"{rows(DECK, 103)}\n{rows(DECK, 104)}", "line 1: 103 cards"),
        (f"{rows(DECK, 104)}\n{rows([card[::-1] for card in DECK], 104)}", "line 2: this is not cards"),
        ("ace of spades", "line 1: 'ACE' is not a card"),
        (rows(DECK, *[6] * 4, *[5] * 6, 50), "look like columns"),
        (rows(DECK, *[10] * 5) + "\n" + rows(DECK[50:], 4, between=" " * 7) + "\n" + rows(DECK[54:], 50), "four extra"),
        (
            rows(DECK, *[10] * 5, between=",") + "\n{},{},,{},{}\n".format(*DECK[50:]) + rows(DECK[54:], 50),
            "four extra",
        ),
        (rows(DECK, 50, *[10] * 5, 4), "stock seems to come first"),
        (f"Stock\n{rows(DECK, *[10] * 5)}\nTable\n{rows(DECK[50:], *[10] * 5, 4)}", "stock seems to come first"),
        (",".join(f"p{n}" for n in (*range(2, 11), 1)) + "\n" + rows(DECK, *[10] * 10, 4), "line 1: .*out of order"),
        (rows(DECK, 44, 10, 50), "face-up cards are apart"),
        (rows(DECK, *[10] * 4, 4, *[10] * 6), "face-up cards are apart"),
        (rows(DECK, 9, 3, 7, 8, 12, 4, 6, 5, 2, 8, 40), "uneven lengths"),
        (rows(DECK, 9, 3, 7, 8, 12, 4, 6, 5, 2, 8, 40, between=",").replace("T", "10"), "uneven lengths"),
        (rows(OTHER, 103).replace("S", "H"), f"103 cards, not 104; missing {OTHER[-1][0]}H$"),
        ('{"deck": "AS 2S"}', "deck: 2 cards"),
        (piles(TABLE).replace("|", "").replace(f" {DECK[50]}\n", f" | {DECK[50]}\n", 1), "line 1: a face-down card"),
        (piles(TABLE).replace("Play3", "Deal3"), "there is no Play3:"),
        (piles(TABLE).replace(f"|{DECK[0]}", "|XX", 1), "line 1: 'XX' is not a card"),
        (piles(TABLE).replace("|", "", 1), "line 1: a face-down card lies on a face-up one"),
        (piles(TABLE).replace(f" {DECK[-1]}\nOff", "\nOff").replace("Deal0:", f"Deal0: {DECK[-1]}"), "line 11: a deal"),
        (piles(TABLE) + "KS", "lines 1 to 16: 117 cards"),
        (piles(TABLE) + "2S..5S", "line 16: '2S..5S' is not a run"),
        (f"{piles(TABLE)}\n{rows(DECK, 104)}", "line 17: it names no pile"),
        ("".join(f"Play{n}: {'KS..AS' * (n < 8)}\n" for n in range(10)), "line 1: a whole run"),
    ],
    ids=lambda value: value[:24],
)
def test_what_cannot_be_read_for_certain_is_refused_by_its_line(text, fault):
    with pytest.raises(Malformed, match=fault):
        read_tables(text)
