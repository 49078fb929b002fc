import pytest

from game import Game, Malformed, shuffle
from game.deck_files import has_stock_apart, read_tables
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


def test_a_stock_may_be_listed_from_its_bottom():
    text = rows(DECK[:54] + DECK[94:] + DECK[84:94] + DECK[74:84] + DECK[64:74] + DECK[54:64], *[10] * 5, 4, 50)
    assert read_tables(text, stock_from_end=True) == [TABLE]
    assert (has_stock_apart(text), has_stock_apart(rows(DECK, 104))) == (True, False)


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        (rows(DECK, *[10] * 10, 3), f"lines 1 to 11: 103 cards, not 104; missing {DECK[-1]}"),
        (f"{rows(DECK, 103)}\n{rows(DECK, 104)}", "line 1: 103 cards"),
        (f"{rows(DECK, 104)}\n{rows([card[::-1] for card in DECK], 104)}", "line 2: .* is not a card"),
        ("ace of spades", "line 1: 'ACE' is not a card"),
        (rows(DECK, *[6] * 4, *[5] * 6, 50), "look like columns"),
        (rows(DECK, *[10] * 5) + "\n" + rows(DECK[50:], 4, between=" " * 7) + "\n" + rows(DECK[54:], 50), "four extra"),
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
