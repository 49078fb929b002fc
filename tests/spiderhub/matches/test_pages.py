import re

from django.template import Context, Template

from spiderhub.matches import pairing
from tests.spiderhub.matches.helpers import against_a_bot, ask, beat, give_rating, let_bots_play, own, pair, play
from tests.spiderhub.pages import HINDI, Page


def test_each_person_is_told_the_verdict_from_their_own_side(asha, bala, person, clock):
    match = beat(asha, bala, clock)
    winner, loser, stranger = (Page(each.get(match["url"])) for each in (asha, bala, person()))
    entry = own(asha, match)
    assert f"You won the match! Your rating {entry['rating']} +{entry['rating_change']} provisional" in winner.text
    assert f"/games/{entry['game']}/review/" in winner.links
    for page in (loser, stranger):
        assert f"{asha.player.username} won the match." in page.text
    assert ("Another match" in loser.text, "Your rating" in stranger.text) == (True, False)


def test_home_shows_the_wait_for_a_rival_and_then_the_result(asha, bala, clock):
    play(asha, match := pair(asha, bala, clock), 15)
    home = Page(asha.get("/"))
    assert ("Waiting for your rival" in home.text, match["url"] in home.links) == (True, True)
    play(bala, match, 1)
    assert "You won your last match" in Page(asha.get("/")).text
    assert "You lost your last match" in Page(bala.get("/")).text
    clock.shift(pairing.RESULT_STAYS)
    assert match["url"] not in Page(asha.get("/")).links


def test_home_says_nothing_of_a_wait_that_was_cancelled(asha):
    asha.do(f"/api/challenges/{(lobby := ask(asha))['code']}/leave")
    assert lobby["url"] not in Page(asha.get("/")).links


def test_a_settled_player_is_told_why_a_win_moved_nothing(asha, bala, clock):
    asha.start()
    give_rating(asha.player, 1500)
    text = Page(asha.get(beat(asha, bala, clock)["url"])).text
    assert "1500 ±0 Your rival’s rating is provisional" in text


def test_after_practice_again_means_the_same_bot(asha, clock, monkeypatch):
    match = ask(asha, bot=3)
    clock.shift(5)
    game = play(asha, match, 1)
    let_bots_play(monkeypatch, 15)
    for path in (match["url"], game["url"]):
        assert Page(asha.get(path)).find("button", **{"data-start-match": "1", "data-bot": "3"})


def test_the_home_page_offers_a_match_or_the_way_back_to_one(asha, bala, clock):
    assert len([tag for tag in Page(asha.get("/")).find("button") if "data-start-match" in tag]) == 1
    match = pair(asha, bala, clock)
    game = play(asha, match, 2, resign=False)
    home = Page(asha.get("/"))
    assert (home.links.count(match["url"]), game["url"] in home.links) == (1, False)


def test_only_a_matchs_table_says_that_resigning_may_still_win(asha, bala, clock):
    tables = [
        asha.get(asha.start(suits=1, seed="another table")["url"]),
        asha.get(play(asha, pair(asha, bala, clock), 1)["url"]),
    ]
    assert ["You still win the match" in Page(table).text for table in tables] == [False, True]


def test_a_table_says_that_its_match_is_unrated(asha, bala, person, clock):
    practice, rated = ask(chitra := person(), bot=1), pair(asha, bala, clock)
    tables = [each.get(play(each, match, 1)["url"]) for each, match in ((chitra, practice), (asha, rated))]
    assert ["<h1>Unrated match</h1>" in table.text for table in tables] == [True, False]


def test_a_matchs_replay_and_lessons_go_by_its_name_and_show_no_score(asha, bala, clock):
    game = play(asha, match := pair(asha, bala, clock), 2)
    play(bala, match, 1)
    assert "Replay · Match" in asha.get(f"{game['url']}replay/").text
    assert "Lessons · Match" in asha.get(f"{game['url']}review/").text
    assert "Solution · Match" in asha.get(f"{game['deal']['url']}solution/").text
    assert "<div hidden><dt>Score</dt>" in asha.get(f"{game['url']}replay/").text


def test_the_ratings_keep_the_tabs_of_the_other_boards(asha):
    asha.start(suits=2, daily="today")
    for path in ("/boards/?suits=2", "/ratings/?suits=2"):
        tabs = "".join(re.findall(r'<nav class="tabs".*?</nav>', asha.get(path).text, re.DOTALL))
        labels = ", ".join(re.findall(r">([^<]+)</a>", tabs))
        assert labels == "One suit, Two suits, Four suits, Daily, Week, Month, All time, Ratings"


def test_a_chart_runs_from_the_first_rating_to_the_last(asha, bala, clock):
    beat(asha, bala, clock)
    last = own(asha, beat(asha, bala, clock))
    html = Template("{% load ratings %}{% rating_charts player %}").render(Context({"player": asha.player}))
    assert f"+{last['rating'] - 1500} in the last 2 matches" in html
    assert 'points="44,90 168,' in html


def test_every_page_is_in_hindi(asha, clock, monkeypatch):
    def english_at(path):
        response = asha.get(path, headers=HINDI)
        response.content = re.sub(rb"<script.*?</script>", b"", response.content)
        return Page(response).english_words

    lobby = ask(asha)["url"]
    words = english_at(lobby)
    table = play(asha, against_a_bot(asha, clock), 15)["url"]
    let_bots_play(monkeypatch, 1)
    assert words.union(*map(english_at, [lobby, table, "/ratings/"])) <= {"bot"}


def test_the_ratings_page_offers_no_other_match_until_mine_is_played(asha, bala, clock):
    def offers():
        page = Page(asha.get("/ratings/"))
        return match["url"] in page.links, bool(page.find("button", **{"data-start-match": "1"}))

    match = pair(asha, bala, clock)
    assert offers() == (True, False)
    play(asha, match, 15)
    assert offers() == (False, True)
