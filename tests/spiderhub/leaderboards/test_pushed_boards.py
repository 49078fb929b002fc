"""What is pushed to an open page leaves it as a reload would, and costs the same however many watch."""

import re

import msgspec
import pytest
from django.core import signing
from django.db import connection
from django.test.utils import CaptureQueriesContext

from spiderhub.accounts.models import Player
from spiderhub.leaderboards import live
from spiderhub.leaderboards.boards import Board, Filters
from spiderhub.moderation.strikes import set_struck
from spiderhub.play.models import Game
from spiderhub.realtime import pages
from tests.spiderhub.leaderboards.crowds import add_crowd, add_result
from tests.spiderhub.pages import HINDI, Page
from tests.spiderhub.people import give_up, post_all, win


def watches_in(ticket):
    *_, boards = signing.Signer(salt=pages.__name__).unsign_object(ticket)
    return {watch.name: watch for watch in msgspec.convert(boards, list[live.Watch])}


def squeezed(html):
    return " ".join(html.split())


def without_rank(row):
    return re.sub(r' apart|(?<=data-rank=")\d+|(?<=class="rank">)\d+', "", row)


class OpenPage:
    def __init__(self, person, path, **options):
        self.reload = lambda: OpenPage(person, path, **options)
        page = Page(response := person.get(path, **options))
        self.html = squeezed(response.content.decode())
        self.watches = watches_in(page.find("script", id="live")[0]["data-ticket"])
        self.rows = [(row["data-key"], int(row["data-rank"])) for row in page.find("tr") if "data-key" in row]

    @property
    def watcher(self):
        return live.Watcher(self.watches["listing"], {key for key, _ in self.rows})


@pytest.fixture
def game(asha):
    """Asha is 60th of 63, on a board with ties."""
    game = win(asha.start())
    moves = Game.objects.get(pk=game["id"]).moves
    for number in range(62):
        better = number < 59
        add_result(
            game["deal"]["id"], f"Rival {number}", moves - 1 - number // 3 if better else moves + 5, hints=number % 2
        )
    post_all()
    return game | {"moves": moves}


@pytest.mark.parametrize(
    "query", ["", "from=51", "from=999", "after", "strict=1", "period=all", "period=week&strict=1"]
)
def test_every_watcher_is_left_as_a_reload_would_leave_them(asha, bala, game, query):
    path = f"/boards/?{query}"
    if query == "after":
        path = "/boards/" + Page(asha.get("/boards/")).find("a", rel="next")[0]["href"]
    opened = [OpenPage(person, path, headers=language) for person in (asha, bala) for language in ({}, HINDI)]
    for name, behind in (("Best", -30), ("Neighbour", -1), ("Follower", 1)):
        add_result(game["deal"]["id"], name, game["moves"] + behind, elapsed_ms=99_000)
    set_struck(Game.objects.filter(player__username="Rival 30").values_list("pk", flat=True), True)
    Player.objects.filter(username="Rival 0").update(username="<b>Renamed")
    post_all()

    for page, update in zip(opened, live.updates_for([page.watcher for page in opened]), strict=True):
        reloaded = page.reload()
        assert update["rows"] == reloaded.rows != page.rows
        assert len(update["new_rows"]) == len(dict(reloaded.rows).keys() - dict(page.rows).keys())
        assert [
            row for row in update["new_rows"] if without_rank(squeezed(row)) not in without_rank(reloaded.html)
        ] == []
        assert [part for part in update["parts"] if squeezed(part) not in reloaded.html] == []
        assert f'class="count">{update["total"]}<' in reloaded.html
        assert ("rank" in update) == ('id="your-rank"' in reloaded.html) == ("your-rank" in str(update))


def test_replays_are_linked_only_for_those_to_whom_the_deal_is_open(asha, bala):
    deal = give_up(asha.start(suits=1, seed="open to one"))["deal"]
    opened = [OpenPage(person, deal["url"]) for person in (asha, bala)]
    add_crowd(deal["id"], [100])
    updates = live.updates_for([page.watcher for page in opened])
    assert ["Replay" in update["new_rows"][0] for update in updates] == [True, False]


def test_a_page_is_fetched_again_for_its_own_row_or_for_too_many(asha, bala, game, monkeypatch):
    own, other = OpenPage(asha, "/boards/?from=51"), OpenPage(bala, "/boards/?from=51")
    asha.do("/api/me/name", username="Asha Rao")
    monkeypatch.setattr(live, "MOST_NEW_ROWS", 5)
    for_own, for_empty, for_other = live.updates_for([own.watcher, other.watcher._replace(keys=()), other.watcher])
    assert (for_own, for_empty) == (None, None)
    assert "Asha Rao" in for_other["new_rows"][0]


def test_a_results_panel_is_pushed_its_rank_until_it_has_none(asha, game):
    watches = watches_in(asha.fetch(f"/api/games/{game['id']}")["ticket"])
    add_crowd(game["deal"]["id"], [game["moves"] - 2])
    [whole] = live.updates_for([live.Watcher(watches["all"], ())])
    summary = asha.fetch(f"/api/games/{game['id']}")
    assert (whole["rank"], whole["total"]) == (61, 64)
    assert "rank 61 of 64" in summary["share"]
    set_struck([game["id"]], True)
    post_all()
    assert live.updates_for([live.Watcher(watches["all"], ())]) == [None]


def test_a_result_is_rendered_once_and_a_crowd_adds_no_query(asha, game, monkeypatch):
    first = OpenPage(asha, "/boards/").watcher
    keys = {row.key for row in Board(game["deal"]["id"]).rows(count=100)}
    crowd = [live.Watcher(msgspec.structs.replace(first.watch, player=each.pk), keys) for each in Player.objects.all()]
    add_crowd(game["deal"]["id"], [game["moves"] - 30])
    rendered, render = [], live.render_to_string
    monkeypatch.setattr(live, "render_to_string", lambda name, context: rendered.append(name) or render(name, context))
    for watchers in ([first], crowd):
        rendered.clear()
        with CaptureQueriesContext(connection) as queries:
            updates = live.updates_for(watchers)
        assert (len(queries), rendered.count("leaderboards/deal_row.html")) == (5, 1)
    assert [update["rank"] for update in updates] == [
        Board(game["deal"]["id"], Player(pk=each.watch.player)).you.rank for each in crowd
    ]


def test_a_board_that_differs_between_players_is_never_pushed(asha, game):
    private = give_up(asha.start(challenge=asha.challenge()["code"]))
    for path in (private["deal"]["url"], "/boards/?friends=1"):
        assert "listing" not in OpenPage(asha, path).watches
    of_a_round = Board(game["deal"]["id"], aliases={})
    assert {row.key for row in of_a_round.rows()} == {""}
    for board in (of_a_round, Board(game["deal"]["id"], asha.player, Filters(friends=True))):
        with pytest.raises(ValueError, match="not the same"):
            live.watch("listing", board)
