import pytest

from game import Refusal
from game.table import advance, refusal
from spiderhub.site.guide.chapters import CHAPTERS
from spiderhub.site.guide.figures import figure
from spiderhub.site.guide.scenes import SCENES
from tests.spiderhub.pages import Page

pytestmark = pytest.mark.django_db


def test_a_reader_stays_in_the_language_of_the_address_until_they_switch(client):
    page = Page(client.get("/hi/guide/questions/"))
    assert {f"/hi/guide/{chapter.folder}" for chapter in CHAPTERS} <= set(page.links)
    following = page.find("input", name="next")[0]["value"]
    switched = client.post("/language/", {"language": "en", "next": following}, follow=True)
    assert "Questions about Spider Solitaire" in Page(switched).text


@pytest.mark.parametrize(
    ("name", "lifted", "onto", "turns"),
    [
        ("move", "3S", "4H", True),
        ("run", "4H 3H 2H", "5H", True),
        ("complete", "5S 4S 3S 2S AS", "KS QS JS TS 9S 8S 7S 6S", False),
        ("free", "AS", "2H", False),
        ("in_suit", "TH", "JH", False),
        ("fill", "KS", "", True),
    ],
)
def test_a_picture_shows_the_legal_move_that_its_caption_tells(name, lifted, onto, turns):
    table, _, move = SCENES[name]
    assert " ".join(table.columns[move.source].up[-move.count :]) == lifted
    assert " ".join(table.columns[move.target].up) == onto
    assert (advance(table, move)[0].turned > table.turned) == turns
    marked = [card.rank + card.suit for card in figure(name).before.cards if card.marked]
    assert marked == lifted.replace("T", "10").split()


def test_the_mixed_pair_is_refused_for_its_suits_alone():
    table, _, move = SCENES["mixed"]
    assert (table.columns[move.source].up, table.columns[move.target].up) == (("2H", "AS"), ("3H",))
    assert refusal(table, move) is Refusal.NOT_A_RUN
    assert figure("mixed").refused


def test_the_opening_picture_is_a_whole_table():
    picture = figure("layout").before
    assert (len(picture.cards), sum(bool(card.rank) for card in picture.cards), len(picture.deals_left)) == (54, 10, 5)


def test_the_first_picture_has_the_stock_below_the_columns_and_on_the_right_as_the_table_does(client):
    picture = figure("layout").before
    backs = Page(client.get("/guide/")).find("rect", width="30", **{"class": "back"})[:5]
    assert min(int(back["y"]) for back in backs) > picture.height
    assert min(int(back["x"]) for back in backs) > picture.places[-2]
