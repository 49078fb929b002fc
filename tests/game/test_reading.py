import json
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game import Malformed, shuffle
from game.deck_files import read_tables
from game.reading import MAX_FILE_BYTES, decode
from game.table import lay_out

DECK = shuffle(bytes(32), 4)
TABLE = lay_out(DECK)
LINE = " ".join(DECK)
SPELLINGS = {
    "lower case": LINE.lower(),
    "tens": LINE.replace("T", "10"),
    "symbols": LINE.translate(str.maketrans("SHDC", "♠♥♦♣")),
    "emoji": LINE.replace("S", "♠\ufe0f").replace("H", "♡"),
    "commas": ", ".join(DECK) + ",,",
    "semicolons": "sep=;\n" + ";".join(f'"{card}"' for card in DECK),
    "tabs": "\t".join(DECK),
    "run together": "".join(DECK),
    "json": json.dumps(DECK),
    "comments": f"# मेरी बाज़ी\n\n \xa0{LINE}\n,,,\n",
}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le"])
@pytest.mark.parametrize("spelling", SPELLINGS)
def test_decks_are_read_as_people_save_them(spelling, encoding):
    for newline in ("\n", "\r\n", "\r"):
        text = f"{SPELLINGS[spelling]}\n\n{LINE}".replace("\n", newline)
        assert read_tables(decode(text.encode(encoding))) == [TABLE, TABLE]


@pytest.mark.parametrize(
    ("line", "fault"),
    [
        (" ".join(DECK[1:]), f"103 cards, not 104; missing {DECK[0]}"),
        (f"{LINE} QH", "105 cards, not 104; surplus QH"),
        (LINE.replace("AS", "KD", 1), "missing AS; surplus KD"),
        (f"{LINE} 1X", "'1X' is not a card"),
    ],
)
def test_a_wrong_deck_names_its_line_and_card(line, fault):
    with pytest.raises(Malformed) as raised:
        read_tables(f"{LINE}\r\n\r\n{line}")
    assert str(raised.value) == f"line 3: {fault}"


def test_a_file_in_a_windows_code_page_is_read():
    text = "Été “facile”\r\n" + "\xa0".join(f"“{card}”" for card in DECK) + "\r\n\x1a"
    assert read_tables(decode(text.encode("cp1252"))) == [TABLE]


@pytest.mark.parametrize("start", [b"", b"RGMH", b"\x01\x00", b"PK\x03\x04"])
def test_a_save_file_is_said_to_be_no_deck_file(start):
    saved = start + b"".join(number.to_bytes(4, "little") for number in (4, 37_411, *range(104), 2**32 - 1))
    with pytest.raises(Malformed, match=r"^this is not a deck file"):
        read_tables(decode(saved))


def test_a_file_past_the_limit_is_refused_by_name():
    assert decode(b" " * MAX_FILE_BYTES).isspace()
    with pytest.raises(Malformed, match="2 MiB"):
        decode(b" " * (MAX_FILE_BYTES + 1))


@settings(max_examples=300)
@given(st.binary(max_size=12), st.integers(0, len(LINE)))
def test_damage_is_refused_or_leaves_the_deck_as_it_was(damage, at):
    with suppress(Malformed):
        assert read_tables(decode(LINE[:at].encode() + damage + LINE[at:].encode())) in ([TABLE], [])
