import json
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game import Deal, Malformed, Resign, Undo, shuffle
from game.records import Untrue, result_of, verify, write_record

KEY = bytes(range(32))
DECK = list(shuffle(KEY, 4))
RECORD = write_record(KEY, DECK, [Deal(), Undo(), Deal(), Resign()], [0, 5, 5, 9])


def test_a_record_verifies_to_its_own_result():
    assert result_of(verify(json.dumps(RECORD))) == RECORD["result"]
    assert RECORD["result"] == {"status": "resigned", "score": 499, "moves": 1, "runs": 0, "peeks": 1}


def test_whole_numbers_may_be_written_with_a_point():
    floats = json.dumps(json.loads(json.dumps(RECORD), parse_int=float))
    assert "[0.0, 5.0" in floats
    assert result_of(verify(floats)) == RECORD["result"]


@pytest.mark.parametrize("text", ["", " \r\n"])
def test_an_empty_file_is_called_empty(text):
    with pytest.raises(Malformed, match="empty"):
        verify(text)


def test_a_record_may_come_in_a_code_fence():
    assert result_of(verify(f"```json\n{json.dumps(RECORD)}\n```\n")) == RECORD["result"]


def test_only_the_deck_and_the_actions_are_needed():
    assert verify(json.dumps({"deck": DECK, "actions": [["deal"]]})).status == "playing"


def test_a_deck_in_other_suits_verifies():
    hearts = [card[0] + "H" for card in shuffle(KEY, 1)]
    assert verify(json.dumps({"suits": 1, "deck": hearts, "actions": [["deal"]]})).seq == 1


def test_a_claim_that_is_made_twice_is_refused():
    with pytest.raises(Malformed, match="'result' twice"):
        verify('{"result": {"status": "won"}, ' + json.dumps(RECORD)[1:])


def test_an_expired_game_keeps_its_status():
    assert verify(json.dumps(write_record(KEY, DECK, [Deal()], [0], expired=True))).status == "expired"


@pytest.mark.parametrize(
    ("change", "named"),
    [
        ({"deck": DECK[::-1]}, "key: it does not shuffle"),
        ({"deck": DECK[1:]}, f"deck: 103 cards, not 104; missing {DECK[0]}"),
        ({"deck": [7] * 104}, "deck"),
        ({"key": "00" * 32}, "key: it does not shuffle"),
        ({"key": "9f"}, "key"),
        ({"key": 5}, "key"),
        ({"commitment": "0" * 64}, "commitment"),
        ({"suits": 1}, "suits"),
        ({"format": "pgn"}, "format"),
        ({"version": 2}, "version"),
        ({"version": True}, "version"),
        ({"actions": [["deal"], ["move", 0, 0, 1]]}, r"actions\[1\].*does_not_fit"),
        ({"actions": [["resign"], ["deal"]]}, r"actions\[1\].*game_over"),
        ({"actions": [["win"]]}, r"actions\[0\]"),
        ({"actions": None}, "actions"),
        ({"times_ms": [0, 5, 4, 9]}, r"times_ms\[2\]"),
        ({"times_ms": [0, 0.5, 5, 9]}, "times_ms"),
        ({"times_ms": [0]}, "times_ms"),
        ({"result": {"score": 1299}}, "result.score: it is 1299, but should be 499"),
        ({"result": {"status": "won"}}, "result.status"),
        ({"result": {"status": "expired"}}, "result.status"),
        ({"result": {"moves": None}}, "result.moves"),
        ({"result": {"runs": 8}}, "result.runs"),
        ({"result": {"peeks": 0}}, "result.peeks"),
        ({"result": "won"}, "result"),
    ],
)
def test_a_doctored_record_fails_and_the_wrong_part_is_named(change, named):
    with pytest.raises((Malformed, Untrue), match=f"^{named}"):
        verify(json.dumps(RECORD | change))


@pytest.mark.parametrize("text", ["", "[]", "[" * 500_000, '{"deck":' + "9" * 5000 + "}", '{"deck": [', "\0"], ids=len)
def test_what_is_no_record_says_so(text):
    with pytest.raises(Malformed, match=r"^not a record"):
        verify(text)


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text() | st.sampled_from(["move", "deal", "AS"]),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.sampled_from([*RECORD["result"]]), inner),
    max_leaves=8,
)


@settings(max_examples=300)
@given(st.sampled_from(list(RECORD)), JSON)
def test_any_field_of_any_shape_is_refused_or_leaves_the_result_true(name, value):
    with suppress(Malformed, Untrue):
        assert result_of(verify(json.dumps(RECORD | {name: value}))) == RECORD["result"]
