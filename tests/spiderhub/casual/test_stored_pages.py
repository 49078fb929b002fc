import re

import pytest

from tests.spiderhub.casual.helpers import GAMES, casual_deal, log_of


@pytest.mark.parametrize(
    "page", ["/games/{game}/", "/games/{game}/replay/", "/games/{game}/review/", "/deals/{deal}/solution/"]
)
def test_a_casual_games_pages_name_it_and_speak_of_no_par_board_or_practice(asha, page):
    deal = casual_deal(asha)
    game = asha.do(GAMES, **log_of(deal))["game"]
    text = asha.get(page.format(game=game, deal=deal.pk)).content.decode()
    assert "Casual game" in text
    assert re.findall(r'Challenge deal|Practice|\bPar\b|Leaderboard|data-figure="par"', text) == []
    assert asha.fetch(f"/api/games/{game}")["share"] is None


def test_a_casual_deals_page_leads_to_casual_play_and_gives_up_no_game(asha):
    assert asha.get(casual_deal(asha).get_absolute_url())["Location"] == "/play/"
