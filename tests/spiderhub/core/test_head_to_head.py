import pytest

from spiderhub.core.head_to_head import Result


@pytest.mark.parametrize(
    ("own", "other", "word"), [(1, 2, "won"), (2, 2, "drawn"), (3, 2, "lost"), (9, None, "won"), (None, None, "drawn")]
)
def test_the_earlier_place_wins_and_any_place_beats_none(own, other, word):
    result = Result.by_place(own, other)
    assert result.word == word
    assert Result.by_place(other, own) == -result
