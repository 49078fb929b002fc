"""Three hints in a person's ranked game, of which a plan is one."""

import pytest

from game import Game as Rules
from game import View, action_from_json, action_to_json
from game.hints import hints
from spiderhub.play import consumers, hint_plans, packing
from spiderhub.play.models import Game
from spiderhub.players import merging
from tests.server import eventually
from tests.spiderhub.accounts.helpers import bot, registered
from tests.spiderhub.people import DEAL, RESIGN, UNDO, act, differences, give_up, refusal

HINT, SEED = {"type": "hint"}, {"suits": 1, "seed": "mango"}


class Seat:
    """A game's socket, which keeps count of the actions."""

    def __init__(self, socket):
        self.socket, self.state = socket, socket.first

    def play(self, *actions):
        for action in actions:
            self.state = self.socket.act(action, self.state["seq"])
            assert self.state["type"] == "state", self.state
        return self

    def hint(self):
        return self.socket.ask(HINT)

    def take(self, count):
        """Follow so many plans, asking at every step. Gives each plan's first reply."""
        replies = []
        for _ in range(count):
            replies.append(first := self.hint())
            for action in first["plan"]["actions"]:
                assert self.hint()["count"] == first["count"]
                self.play(action)
        return replies

    def find_a_long_plan(self, game):
        """Follow the coach, unasked, to a position whose plan has three steps or more."""
        while len((plan := hints(View.from_json(self.state))[0].plan).actions) < 3:
            self.play(*map(action_to_json, plan.actions))
        assert Game.objects.get(pk=game["id"]).hints == 0
        return self


@pytest.fixture
def seat(sit):
    return lambda person, game: Seat(sit(person, game))


def counted(reply):
    return reply["count"], reply["hints_left"]


def test_the_fourth_hint_is_refused_and_the_game_goes_on(asha, seat):
    table = seat(asha, game := asha.start())
    assert table.state["hints_left"] == 3
    assert list(map(counted, table.take(3))) == [(1, 2), (2, 1), (3, 0)]
    for refused in (table.hint(), seat(asha, game).hint()):
        assert (refused["code"], refused["state"]["hints"], refused["state"]["hints_left"]) == ("no_hints_left", 3, 0)
    assert table.play(RESIGN).state["hints"] == asha.board(game)["you"]["hints"] == 3
    runs, turned = len(table.state["runs"]), table.state["turned"]
    assert asha.fetch(f"/api/games/{game['id']}")["points"] == max(0, 10 * runs + turned - 3)


def test_asking_along_the_last_plan_gives_only_its_remainder_on_any_socket(asha, seat, monkeypatch):
    table = seat(asha, game := asha.start(**SEED)).find_a_long_plan(game)
    Game.objects.update(hints=2)
    first = table.hint()
    plan = first["plan"]["actions"]
    assert counted(first) == (3, 0)
    monkeypatch.setattr(consumers, "hints", None)
    for step in range(1, len(plan)):
        table.play(plan[step - 1])
        for reply in (table.hint(), seat(asha, game).hint()):
            assert (reply["actions"], reply["plan"]["actions"], counted(reply)) == ([plan[step]], plan[step:], (3, 0))
            assert (reply["plan"]["steps"], reply["plan"]["goal"]) == (len(plan) - step, first["plan"]["goal"])
            assert len(reply["reasons"]) == 1
    assert table.play(plan[-1]).hint()["code"] == "no_hints_left"


def test_a_plan_is_still_free_after_undoing_along_it_or_leaving_it_and_coming_back(asha, seat):
    table = seat(asha, game := asha.start(**SEED)).find_a_long_plan(game)
    Game.objects.update(hints=2)
    first = table.hint()
    plan = first["plan"]["actions"]
    assert table.play(*plan[:2], UNDO).hint()["plan"]["actions"] == plan[1:]
    view = View.from_json(table.state)
    astray = next(move for move in view.legal_actions() if action_to_json(move) != plan[1])
    assert table.play(action_to_json(astray)).hint()["code"] == "no_hints_left"
    assert table.play(UNDO).hint()["plan"]["actions"] == plan[1:]
    assert table.play(UNDO).hint() == first | {"seq": table.state["seq"]}


def test_two_tabs_that_ask_at_once_pay_once(asha, seat):
    game = asha.start()
    tabs = [seat(asha, game).socket for _ in range(4)]
    for tab in tabs:
        tab.send(HINT)
    first, *others = (tab.reply() for tab in tabs)
    assert (counted(first), others) == ((1, 2), [first] * 3)


def test_of_two_searches_for_the_last_hint_only_one_is_told(asha):
    game = Game.objects.get(pk=asha.start()["id"])
    Game.objects.update(hints=2)
    start = Rules.start(game.deal.cards)
    views = [View.of(played.table) for played in (start, start.apply(action_from_json(DEAL)))]
    told = [hint_plans.take(game.pk, seq, view, hints(view))[1] for seq, view in enumerate(views)]
    assert (told, Game.objects.get().hints) == ([hints(views[0]), None], 3)


def test_another_tab_learns_how_many_are_left(asha, seat):
    game = asha.start()
    one, other = seat(asha, game), seat(asha, game)
    one.hint()
    eventually(lambda: other.socket.act(UNDO, 0)["state"]["hints_left"] == 2)


def test_a_tab_that_has_missed_the_end_gets_no_hint(asha, seat):
    table = seat(asha, game := asha.start())
    give_up(game)
    assert (table.hint()["code"], Game.objects.get().hints) == ("game_over", 0)


def test_practice_from_where_the_ranked_game_was_resigned_has_no_limit(asha, seat):
    table = seat(asha, game := asha.start(challenge=(code := asha.challenge()["code"])))
    table.take(3)
    stood = table.state
    assert refusal(asha.send("/api/games", game=game["id"], at=stood["seq"])) == (409, "ranked_unfinished")
    table.play(RESIGN)
    practice = seat(asha, asha.start(game=game["id"], at=stood["seq"]))
    assert (practice.state["columns"], practice.state["hints_left"]) == (stood["columns"], None)
    assert list(map(counted, practice.take(4))) == [(count, None) for count in (1, 2, 3, 4)]
    [entry] = asha.fetch(f"/api/challenges/{code}")["entries"]
    assert (entry["game"], entry["turned"], entry["hints"]) == (game["id"], stood["turned"], 3)


def test_a_bot_has_no_limit_and_no_hint_where_play_must_be_strict(person, seat):
    robo = bot(person(), "Robo")
    assert counted(seat(robo, robo.start()).take(4)[-1]) == (4, None)
    strict = seat(robo, robo.start(challenge=robo.challenge(strict=True)["code"]))
    assert (strict.state["hints_left"], strict.hint()["code"]) == (0, "strict")


def test_a_person_cannot_take_a_token_in_the_middle_of_a_ranked_game(person):
    meera = registered(person(), "Meera")
    meera.start()
    assert refusal(meera.send("/api/me/token")) == (403, "has_ranked_games")


def test_a_login_gives_no_more_hints(asha, person, seat):
    meera = registered(person(), "Meera")
    meera.start()
    seat(asha, game := asha.start()).take(3)
    merging.merge(meera.player, asha.player)
    table = seat(meera, game)
    assert (table.state["ranked"], table.hint()["code"]) == (True, "no_hints_left")


def test_a_game_that_a_login_made_practice_gets_no_hint_while_the_ranked_one_goes_on(asha, person, seat):
    meera = registered(person(), "Meera")
    ranked, demoted = act(meera.start(), DEAL), act(asha.start(), DEAL)
    merging.merge(meera.player, asha.player)
    table = seat(meera, demoted)
    assert table.hint()["code"] == "ranked_unfinished"
    act(ranked, RESIGN)
    assert counted(table.hint()) == (1, None)


def test_a_challenges_entry_keeps_its_limit_when_a_login_makes_it_practice(asha, bala, person, seat):
    meera = registered(person(), "Meera")
    give_up(meera.start(**SEED))
    entry = asha.start(challenge=bala.challenge(**SEED)["code"])
    seat(asha, entry).take(3)
    merging.merge(meera.player, asha.player)
    table = seat(meera, entry)
    assert (table.state["ranked"], table.state["hints_left"], table.hint()["code"]) == (False, 0, "no_hints_left")


def test_a_game_from_before_the_limit_keeps_its_count_and_the_hint_that_it_has_just_paid_for(asha, seat):
    game = act(asha.start(), DEAL)
    Game.objects.update(hints=40, hinted_seq=1)
    table = seat(asha, game)
    assert list(map(counted, table.take(1))) == [(40, 0)]
    assert table.hint()["code"] == "no_hints_left"


def test_an_ended_games_plan_is_dropped_as_its_log_is_packed(asha, seat):
    table = seat(asha, asha.start())
    table.take(1)
    table.play(RESIGN)
    assert packing.pack_next()
    assert (Game.objects.filter(plan__isnull=True, hints=1).count(), differences()) == (1, [])
