"""Fuzzing: whatever arrives as a socket message or a seed is understood or refused by name, and never crashes."""

import json

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from game import Game, Illegal, Malformed
from spiderhub.core.errors import Refused
from spiderhub.deals import seeds
from spiderhub.play import commands
from tests.game.tables import deck_for

GAME = Game.start(deck_for(0, 1))
any_text = st.text(st.characters(exclude_categories=()), max_size=80)
scalars = st.none() | st.booleans() | st.integers() | st.integers(-1, 14) | st.floats() | any_text
values = st.recursive(scalars, lambda inner: st.lists(inner) | st.dictionaries(any_text, inner), max_leaves=4)
numbers = st.one_of(st.integers(0, 9), st.integers(0, 9), values)
messages = st.fixed_dictionaries(
    {"type": st.sampled_from(["move", "move", "deal", "undo", "resign", "hint", "ping"]) | values},
    optional={"seq": numbers, "from": numbers, "to": numbers, "count": numbers, "extra": values},
).map(json.dumps)


@st.composite
def damaged(draw):
    text = '{"type": "move", "seq": 0, "from": 3, "to": 7, "count": 1}'
    at = draw(st.integers(0, len(text)))
    return text[:at] + draw(st.text('{}[]":,-.e0123456789\\u \0', max_size=3)) + text[at + draw(st.integers(0, 3)) :]


@settings(max_examples=400)
@given(messages | damaged() | any_text)
@example('{"type": "ping", "extra": ' + "[" * 2000 + "]" * 2000 + "}")
@example('{"type": "deal", "seq": ' + "9" * 4000 + "}")
@example('{"type": "deal", "seq": 0, "\ud800": 1}')
def test_a_socket_message_is_a_command_that_the_rules_can_judge_or_is_malformed(text):
    try:
        command = commands.decode(text)
    except Malformed:
        return
    if isinstance(command, commands.Play):
        assert type(command.seq) is int
        assert command.seq == json.loads(text)["seq"] >= 0
        try:
            assert GAME.apply(command.action).seq == 1
        except Illegal as refusal:
            assert refusal.code  # noqa: PT017


@settings(max_examples=400)
@given(any_text | st.text("ǅßİſﬃ㌀ﷺ\u0345\u0301\u200d\u00a0\u2028 ५٣²", max_size=70))
def test_a_seed_is_refused_by_name_or_has_one_spelling_that_can_be_stored_and_typed_back(typed):
    try:
        seed = seeds.normalise(typed)
    except Refused as refused:
        assert refused.code == "bad_seed"  # noqa: PT017
        return
    assert b"\0" not in seed.encode()
    assert seed == seed.strip() != ""
    if len(seed) <= seeds.MAX_SEED:
        assert seeds.normalise(seed) == seed


@pytest.mark.parametrize("number", ["true", "1.0", '"1"', "null", "-1", "1e0"])
def test_only_a_whole_number_is_a_seq(number):
    with pytest.raises(Malformed):
        commands.decode(f'{{"type": "deal", "seq": {number}}}')
