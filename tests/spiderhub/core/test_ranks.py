from spiderhub.core.ranks import ranked


def ranks(points, **page):
    return [rank for rank, _ in ranked(points, int, **page)]


def test_equals_share_a_rank_and_those_after_them_keep_their_own():
    assert (ranks([9, 7, 7, 3, 3, 3, 0]), ranks([])) == ([1, 2, 2, 4, 4, 4, 7], [])


def test_a_later_page_goes_on_from_the_one_before():
    assert ranks([3, 3, 0], start=5, first_rank=4) == [4, 4, 7]
    assert ranks([3, 3, 0], start=5) == [5, 5, 7]
