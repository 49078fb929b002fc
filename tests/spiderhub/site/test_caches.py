"""What is cached is never shown after it has changed, nor to a reader of another language."""

from datetime import timedelta

from spiderhub.accounts.models import Player
from spiderhub.deals.models import Deal
from spiderhub.moderation.strikes import set_struck
from spiderhub.play.models import Game
from tests.spiderhub.leaderboards.crowds import add_crowd, add_result
from tests.spiderhub.pages import HINDI, Page
from tests.spiderhub.people import DEAL, act, give_up, win
from tests.spiderhub.site.rows import casual_rows


def test_a_boards_row_follows_its_player_its_reader_and_the_seal(asha, bala, clock):
    game = give_up(asha.start())
    add_crowd(game["deal"]["id"], [120])
    rival = Player.objects.get(username="Player 120")

    def board(reader, **options):
        return Page(reader.get(game["deal"]["url"], **options))

    assert rival.profile_url in board(asha).links
    assert (len(board(asha).find("tr", id="you")), board(bala).find("tr", id="you")) == (1, [])
    assert "turned" in board(bala).text
    assert "turned" not in board(bala, headers=HINDI).text

    Player.objects.filter(pk=rival.pk).update(username="Chitra", private_profile=True)
    assert ("Chitra" in board(asha).text, rival.profile_url in board(asha).links) == (True, False)

    replay = f"{game['url']}replay/"
    assert replay not in board(bala).links
    clock.shift(timedelta(days=1))
    assert replay in board(bala).links


def test_the_home_page_ranks_a_result_at_once_as_its_board_does(asha):
    game = asha.start()
    for name in ("Before", "Too"):
        add_result(game["deal"]["id"], name, 1, elapsed_ms=0)
    add_crowd(game["deal"]["id"], [900])
    assert "3 results" in Page(asha.get("/calendar/")).text
    moves = Game.objects.get(pk=win(game)["id"]).moves
    add_result(game["deal"]["id"], "Quicker", moves, elapsed_ms=0, ended_at=Game.objects.get(pk=game["id"]).created_at)
    add_result(game["deal"]["id"], "Slower", moves, elapsed_ms=10**8)
    assert "Rank 4 of 6" in Page(asha.get("/")).text
    assert asha.board(game)["you"]["rank"] == 4


def test_a_visitors_dailies_follow_the_results_the_language_and_the_day(asha, person, clock):
    visitor, game = person(), asha.start()
    assert "1 result" not in Page(visitor.get("/calendar/")).text
    give_up(game)
    assert "1 result" in Page(visitor.get("/calendar/")).text
    hindi = Page(visitor.get("/calendar/", headers=HINDI)).text
    assert "For beginners" not in hindi
    assert game["deal"]["url"] in Page(visitor.get("/calendar/")).links
    clock.shift(timedelta(days=1))
    assert game["deal"]["url"] not in Page(visitor.get("/calendar/")).links


def test_a_visitors_home_page_follows_the_grade_the_language_and_the_day(asha, person, clock):
    visitor, game = person(), asha.start()
    for grade in ("easy", "hard"):
        Deal.objects.filter(pk=game["deal"]["id"]).update(grade=grade)
        assert f"25 December {grade.title()} deal" in Page(visitor.get("/")).text
    assert Page(visitor.get("/", headers=HINDI)).english_words == set()
    clock.shift(timedelta(days=1))
    assert "26 December The same cards" in Page(visitor.get("/")).text


def test_a_tables_page_follows_its_kind_and_its_reader(asha):
    def shown(path, **options):
        html = asha.get(path, **options).content.decode()
        return {words for words in ("Large print", "askStrict", "pick up its run", '"Stock" disabled') if words in html}

    game = give_up(asha.start())
    assert shown(game["url"]) == {"Large print", "askStrict", "pick up its run"}
    assert shown("/play/") == {"Large print", "pick up its run"}
    assert shown(f"{game['url']}replay/") == {"Large print", "askStrict", '"Stock" disabled'}
    assert shown(game["url"], headers=HINDI) == {"askStrict"}
    assert shown("/hi/offline/play/") == set()


def test_statistics_follow_a_new_game_an_expiry_and_a_strike(asha, clock):
    def record():
        figures = asha.fetch("/api/me/statistics")["suits"]["1"]
        return figures["played"], figures["won"]

    won, lost = win(asha.start(suits=1, seed="one")), give_up(asha.start(suits=1, seed="two"))
    act(asha.start(), DEAL)
    assert record() == (2, 1)
    clock.shift(timedelta(days=1))
    assert record() == (3, 1)
    casual_rows(asha.player, "W")
    assert record() == (4, 2)
    set_struck([won["id"]], True)
    assert record() == (3, 1)
    set_struck([won["id"]], False), set_struck([lost["id"]], True)
    assert record() == (3, 2)
