import csv
import re
from datetime import timedelta

import pytest

from spiderhub.accounts.models import Player
from spiderhub.clubs import members, seasons
from spiderhub.clubs.models import Club, SeasonResult
from spiderhub.clubs.spreadsheet import as_text
from spiderhub.core.text import visible
from spiderhub.moderation.strikes import set_struck
from spiderhub.players import leaving
from spiderhub.players.deleting import delete_player
from spiderhub.players.merging import merge
from spiderhub.realtime.pubsub import pubsub
from tests.spiderhub.accounts.helpers import ban, queries
from tests.spiderhub.clubs.helpers import WIN, champions, table
from tests.spiderhub.leaderboards.crowds import add_result
from tests.spiderhub.pages import HINDI, Page
from tests.spiderhub.people import DEAL, UNDO, act, differences, give_up, post_all, refusal, win, winning_line
from tests.spiderhub.test_access import ROUTES


def test_everyone_sees_one_table_in_which_a_latecomers_dailies_count(asha, bala, person, club):
    late = person()
    game = win(late.start())
    win(bala.start()), win(asha.start(suits=2, daily="today"))
    late.do("/api/clubs/join", invite=f" https://example.org/clubs/join/{club['invite'].upper()}/ ", name="Dev")
    assert table(asha, club) == table(late, club) == [(1, "Mum", WIN), (1, "Dev", WIN), (3, "Asha", 0)]
    assert asha.fetch(club["api"])["table"][0]["days"] == {"2026-12-25": WIN}
    assert club["season"] == {"from": "2026-12-01", "to": "2026-12-31", "dropped": 0}
    assert late.fetch(f"/api/games/{game['id']}")["clubs"] == [{"name": "The Raos", "url": club["url"]}]
    assert club["url"] in Page(late.get("/")).links
    page = asha.get(club["url"])
    assert "2 of 3 have played today Mum +224 Dev +224" in Page(page).text
    assert "1. Mum 224 (+224)\n1. Dev 224 (+224)\n3. Asha 0\n" in visible(page.context["summary"])


def test_a_strict_club_counts_only_strict_games(asha, bala, club):
    game = bala.start()
    act(game, DEAL, UNDO, *winning_line(game)), win(asha.start())
    asha.do(f"{club['api']}/change", strict=True)
    assert table(asha, club) == [(1, "Asha", WIN), (2, "Mum", 0)]
    assert "Mum not strict" in Page(asha.get(club["url"])).text


def test_a_season_drops_a_day_waits_for_its_last_close_and_is_then_final(asha, bala, person, club, clock):
    asha.do(f"{club['api']}/change", **{"from": "2026-12-25", "to": "2026-12-26", "dropped": 1})
    hers = win(asha.start())
    clock.shift(timedelta(days=1))
    act(game := asha.start(), *winning_line(game)[:20], ["resign"])
    his = act(game := bala.start(), DEAL, UNDO)
    assert table(asha, club) == [(1, "Asha", WIN), (2, "Mum", 0)]

    clock.move_to("2026-12-27 01:00Z")
    act(his, *winning_line(his))
    win((late := person()).start())
    assert late.do("/api/clubs/join", invite=club["invite"])["season"] == {
        "from": "2026-12-27",
        "to": "2026-12-28",
        "dropped": 1,
    }
    past = f"{club['url']}seasons/2026-12-25/"
    assert champions(asha, club) == []
    assert past in Page(asha.get(club["url"])).links
    assert "will be final when" in asha.get(past).text
    clock.move_to("2026-12-27 02:01Z")
    post_all(), seasons.turn_next()
    assert sorted(SeasonResult.objects.values_list("name", flat=True)) == ["Asha", "Mum"]

    for struck, champion in ((True, ("Mum", WIN - 1)), (False, ("Asha", WIN))):
        set_struck([hers["id"]], struck)
        assert (champions(bala, club), differences()) == ([champion], [])
    assert asha.fetch("/accounts/data/")["club_seasons"][0]["points"] == WIN
    delete_player(asha.player)
    assert champions(bala, club) == [(None, WIN)]
    assert "A former player" in Page(bala.get(club["url"])).text
    assert re.search(rf"1 A former player {WIN} \d+ {WIN} 2 Mum {WIN - 1} {WIN - 1}", Page(bala.get(past)).text)
    sheet = bala.get(f"{club['api']}/table.csv?season=2026-12-25").text.splitlines()
    assert (sheet[0][-21:], sheet[2]) == ("2026-12-25,2026-12-26", f"2,Mum,{WIN - 1},,{WIN - 1}")
    assert bala.get(f"{club['url']}seasons/2026-12-26/").status_code == 404


def test_a_game_counts_in_one_past_row_of_two_members_who_merged(asha, bala, club, clock):
    game = win(asha.start())
    give_up(bala.start())
    clock.move_to("2027-01-02 12:00Z")
    post_all(), seasons.turn_next()
    merge(asha.player, bala.player)
    rows = SeasonResult.objects.order_by("pk").values_list("points", flat=True)
    for struck, points in ((False, [WIN, 0]), (True, [0, 0]), (False, [WIN, 0])):
        set_struck([game["id"]], struck)
        assert (list(rows.all()), differences()) == (points, [])


def test_a_strike_partway_through_a_merge_reaches_the_past_season(asha, person, club, clock):
    game, heir = win(asha.start()), person()
    heir.start()
    clock.move_to("2027-01-02 12:00Z")
    post_all(), seasons.turn_next()
    leaving.mark(guest := asha.player, heir.player)
    while SeasonResult.objects.filter(player=guest).exists():
        leaving.step(guest.pk)
    set_struck([game["id"]], True)
    leaving.hurry(guest.pk), post_all()
    assert (SeasonResult.objects.get(player=heir.player).points, differences()) == (0, [])


@pytest.mark.parametrize(
    ("doctored", "report"),
    [({"points": 1}, "but its days give"), ({"points": 9, "days": {"2026-12-24": 9}}, "which no game gives")],
)
def test_the_audit_finds_a_doctored_season(asha, club, clock, doctored, report):
    win(asha.start())
    clock.move_to("2027-01-02 12:00Z")
    post_all(), seasons.turn_next()
    SeasonResult.objects.filter(name="Asha").update(**doctored)
    assert [report in line for line in differences()] == [True]


def test_a_members_or_a_friends_result_is_pushed_and_a_strangers_is_not(asha, bala, person, club, monkeypatch):
    asha.player.friends.add(bala.player)
    pages = [set(asha.get(url).context["live"].topics) for url in (club["url"], "/friends/")]
    monkeypatch.setattr(pubsub, "publish_on_commit", (published := set()).add)
    for player, heard in ((person(), False), (bala, True)):
        give_up(player.start()), post_all()
        assert [bool(topics & published) for topics in pages] == [heard, heard]


def test_every_page_is_in_hindi(asha, person, clock):
    made = asha.do("/api/clubs", name="परिवार", suits=1, own_name="आशा")
    person().do("/api/clubs/join", invite=made["invite"], name="माँ")
    win(asha.start())
    clock.move_to("2027-01-02 12:00Z")
    own = [made["url"] + page for page in ("", "settings/", "seasons/2026-12-01/")] + [f"/report/?club={made['id']}"]
    others = ["/clubs/new/", f"/clubs/join/{made['invite']}/", made["url"]]
    for reader, urls in ((asha, own), (person(), others)):
        assert {word for url in urls for word in Page(reader.get(url, headers=HINDI)).english_words} == set()


def test_months_follow_each_other_while_the_site_is_down(asha, club, clock):
    win(asha.start())
    clock.move_to("2027-02-10 12:00Z")
    assert asha.fetch(club["api"])["season"] == {"from": "2027-02-01", "to": "2027-02-28", "dropped": 0}
    assert champions(asha, club) == [("Asha", WIN)]
    assert refusal(asha.send(f"{club['api']}/change", **{"from": "2027-01-31"})) == (400, "season_overlaps")


@pytest.mark.parametrize(
    "terms", [{"to": "2026-12-24"}, {"from": "2027-01-05"}, {"dropped": 31}, {"from": "0001-01-01"}]
)
def test_an_impossible_season_changes_nothing(asha, club, terms):
    assert refusal(asha.send(f"{club['api']}/change", name="Other", **terms)) == (400, "bad_season")
    assert asha.fetch(club["api"])["name"] == "The Raos"


def test_who_may_see_and_do_what(asha, bala, person, club, clock):
    clock.move_to("2027-01-02 12:00Z")
    removed, stranger = person(), person()
    stranger.start()
    member = removed.do("/api/clubs/join", invite=club["invite"], name="Gone")["table"][2]["member"]
    renewed = asha.do(f"{club['api']}/remove", member=member)["invite"]
    assert refusal(removed.send("/api/clubs/join", invite=club["invite"])) == (404, "old_invite")
    reads = ["/clubs/<club_id>/", "/clubs/<club_id>/settings/", "/clubs/<club_id>/seasons/<day>/"]
    reads += ["/api/clubs/<club_id>", "/api/clubs/<club_id>/table.csv"]
    owners = ["change", "renew", "remove", "hand-on"]
    posts = [f"/api/clubs/<club_id>/{action}" for action in (*owners, "leave")]
    assert {route for route in ROUTES if "<club_id>" in route} == {*reads, *posts}
    for route in reads:
        path = route.replace("<club_id>", club["id"]).replace("<day>", "2026-12-01")
        assert [each.get(path).status_code for each in (asha, bala, removed, stranger, person())] == [
            200,
            200,
            *[403] * 3,
        ]
    for action in owners:
        codes = [
            each.send(f"{club['api']}/{action}", member=club["owner"]).json()["code"]
            for each in (bala, removed, stranger)
        ]
        assert codes == ["not_owner", "members_only", "members_only"]
    assert refusal(stranger.send(f"{club['api']}/leave")) == (403, "members_only")
    invitation = f"/clubs/join/{renewed}/"
    assert (bala.get(invitation).url, "Mum" in stranger.get(invitation).text) == (club["url"], False)


def test_a_club_is_handed_on_outlives_its_owner_and_ends_with_its_last_member(asha, bala, person, club):
    his, hers = club["table"][1]["member"], club["owner"]
    assert asha.do(f"{club['api']}/hand-on", member=his)["owner"] == his
    ban(banned := bala.player)
    assert (asha.fetch(club["api"])["owner"], table(asha, club)) == (hers, [(1, "Asha", 0)])
    delete_player(banned)
    assert asha.do(f"{club['api']}/renew")["invite"] != club["invite"]
    asha.do(f"{club['api']}/leave")
    assert not Club.objects.exists()


def test_two_members_who_merge_have_one_row_and_keep_the_club(asha, bala, club):
    other = asha.do("/api/clubs", name="Office", suits=1)
    win(asha.start())
    merge(bala.player, asha.player)
    assert table(bala, club) == [(1, "Mum", WIN)]
    assert bala.do(f"/api/clubs/{other['id']}/renew")["table"][0]["you"]


def test_names_and_limits(asha, bala, person, club, monkeypatch):
    def join(someone, **fields):
        return someone.send("/api/clubs/join", invite=club["invite"], **fields)

    assert [refusal(join(person(), name=name)) for name in (" mum ", "admin")] == [
        (409, "name_taken"),
        (400, "bad_name"),
    ]
    monkeypatch.setattr(members, "MAX_MEMBERS", 2)
    monkeypatch.setattr(members, "MAX_CLUBS", 1)
    assert (refusal(join(person())), Player.objects.count()) == ((409, "club_full"), 2)
    assert refusal(asha.send("/api/clubs", name="Another", suits=1)) == (409, "too_many_clubs")
    assert join(bala, name="Amma").json()["table"][1]["name"] == "Amma"


def test_the_spreadsheet_keeps_names_as_text_and_hindi_intact(asha, person, club):
    names = ["=1+1", "+Dev", "-Dev 2", "@Dev 3", "007", "1/2", "x;=1+1", 'माँ, "जी"']
    for name in names:
        person().do("/api/clubs/join", invite=club["invite"], name=name)
    win(asha.start())
    content = asha.get(f"{club['api']}/table.csv").content
    head, first, _, *rows = csv.reader(content.decode().splitlines())
    assert head == ["\ufeffRank", "Player", "Points", *(f"2026-12-{day:02}" for day in range(1, 26))]
    assert first == ["1", "Asha", "224", *[""] * 24, "224"]
    assert [row[1] for row in rows] == [*(f"'{name}" for name in names[:6]), "x;'=1+1", names[7]]


def test_only_what_a_spreadsheet_would_misread_is_marked_as_text():
    marked = ["1e5", "(5)", "$5", "50%", "१२", "＝1+1", "TRUE", "May 5", "Dec-25", "#N/A", "'Tis"]
    plain = ["May", "Marco 7", "Dev 2", "a; b", "Anne-Marie", "🕷️ Dev", "Truely"]
    assert [as_text(name) for name in marked + plain] == [f"'{name}" for name in marked] + plain
    assert as_text('a; "@b;-1') == "a;' \"@b;'-1"


def test_a_large_clubs_page_makes_no_more_queries_and_still_shows_my_row(asha, club):
    deal = give_up(asha.start())["deal"]["id"]
    post_all(), asha.get(club["url"])
    few = queries(asha, club["url"])
    for number in range(60):
        Club.objects.get().members.create(player=add_result(deal, f"P{number}", 100 + number).player, name=f"P{number}")
    post_all()
    assert queries(asha, club["url"]) == few
    assert [row.rank for row, _ in asha.get(club["url"]).context["lines"]] == [
        row["rank"] for at, row in enumerate(asha.fetch(club["api"])["table"]) if at < 50 or row["you"]
    ]
