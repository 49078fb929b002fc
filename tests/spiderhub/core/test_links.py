import pytest

from spiderhub.core.links import find_link

ID = "abcdefgh23456789"
GAME, CLUB = "play:game", "clubs:invitation"


@pytest.mark.parametrize(
    ("text", "found"),
    [
        (f"https://spider.example/games/{ID}/replay/?at=3#top", (GAME, ID)),
        (f"Join us (HTTP://SPIDER.EXAMPLE/CLUBS/JOIN/{ID.upper()})।", (CLUB, ID)),
        (f"/clubs/join/{ID[:8]}\u200b{ID[8:]}/ and /games/{ID[::-1]}/", (CLUB, ID)),
        (f"/games/{ID[:9]}…", (GAME, ID[:9])),
        (f"/deals/{ID}/", None),
        ("cards/games/fun", None),
        (ID, None),
    ],
)
def test_a_link_is_found_in_whatever_was_pasted_around_it(text, found):
    assert find_link(text, GAME, CLUB) == found
