import pytest
from django.apps import apps

from spiderhub.accounts import friends
from spiderhub.accounts.models import Player
from spiderhub.challenges.models import Challenge
from spiderhub.core.errors import Refused
from spiderhub.leaderboards.streaks import streak
from spiderhub.play.models import Game
from spiderhub.players import leaving, registry
from spiderhub.players.deleting import delete_player
from spiderhub.players.merging import merge, preview
from tests.spiderhub.people import DEAL, act, differences, give_up, post_all, win


def test_an_account_takes_a_guests_games_seats_and_friends_and_keeps_its_own_ranked_game(asha, bala, person):
    kept, doubled = give_up(asha.start()), win(bala.start())
    moved = win(bala.start(suits=2, daily="today"))
    challenge, friend = bala.challenge(seats=3), person()
    friend.start(challenge=challenge["code"])
    assert asha.board(kept)["total"] == 2

    merge(asha.player, bala.player)
    assert bala.player is None
    ranked = dict(asha.player.games.values_list("pk", "ranked"))
    assert ranked == {kept["id"]: True, doubled["id"]: False, moved["id"]: True}
    assert [entry["game"] for entry in asha.board(kept)["entries"]] == [kept["id"]]
    assert asha.board(moved)["you"]["status"] == "won"
    assert [asha.fetch(f"/api/leaderboards/all/{suits}")["you"]["points"] for suits in (1, 2)] == [0, 224]
    assert list(asha.player.friends.all()) == [friend.player]
    assert (
        asha.fetch(f"/api/challenges/{challenge['code']}")["waiting"][0].items() >= {"you": True, "host": True}.items()
    )


def test_two_seats_of_one_person_become_one_and_the_other_is_free(asha, bala):
    code = asha.challenge(seats=2)["code"]
    give_up(asha.start(challenge=code))
    act(bala.start(challenge=code), DEAL)
    merge(asha.player, bala.player)
    after = asha.fetch(f"/api/challenges/{code}")
    assert (after["free_seats"], len(after["entries"]), asha.player.friends.count()) == (1, 1, 0)


def test_a_guests_open_socket_cannot_play_on_for_the_account(asha, bala, sit):
    asha.start(suits=2, daily="today")
    game = bala.start()
    socket = sit(bala, game)
    merge(asha.player, bala.player)
    assert socket.close_code() == 4401
    assert sit(asha, game).act(DEAL, 0)["seq"] == 1


def test_an_account_is_never_absorbed(asha, bala):
    asha.start()
    game = win(bala.start())
    Player.objects.update(is_guest=False)
    merge(asha.player, bala.player)
    assert bala.board(game)["you"]["game"] == game["id"]


def test_a_deleted_host_leaves_the_boards_and_nobody_waits_for_them(asha, bala):
    daily = win(asha.start())
    code = asha.challenge(seats=2)["code"]
    give_up(bala.start(challenge=code))
    assert bala.board(daily)["total"] == 1
    delete_player(asha.player)
    assert (bala.board(daily)["total"], Game.objects.count(), Challenge.objects.get().is_open) == (0, 1, False)


def test_friends_are_mutual_and_bounded_on_both_sides(db, monkeypatch):
    monkeypatch.setattr(friends, "MAX_FRIENDS", 1)
    one, two, three = (Player.objects.create_user(name) for name in ("एक", "दो", "तीन"))
    friends.befriend(one, two)
    friends.befriend(two, one)
    for pair, code in (
        ((one, three), "too_many_friends"),
        ((three, one), "too_many_friends"),
        ((one, one), "own_link"),
    ):
        with pytest.raises(Refused, match=code):
            friends.befriend(*pair)
    assert list(two.friends.all()) == [one]


def test_an_untouched_game_gives_way_to_the_guests_win(asha, bala):
    untouched, won = asha.start(), win(bala.start())
    assert preview(asha.player, bala.player) == (1, 0, 0, [])
    merge(asha.player, bala.player)
    assert dict(asha.player.games.values_list("pk", "ranked")) == {untouched["id"]: False, won["id"]: True}
    assert (asha.board(won)["you"]["rank"], streak(asha.player).current, differences()) == (1, 1, [])


@pytest.mark.parametrize("touch", [{"seq": 1}, {"hints": 1}])
def test_a_game_with_an_action_or_a_hint_stays_and_the_clash_is_foretold(asha, bala, touch):
    own, won = asha.start(), win(bala.start())
    Game.objects.filter(pk=own["id"]).update(**touch)
    [clash] = preview(asha.player, bala.player).clashes
    assert (clash.kept_game.pk, clash.guests_game.pk) == (own["id"], won["id"])
    merge(asha.player, bala.player)
    assert asha.player.games.get(ranked=True).pk == own["id"]


def test_a_guests_game_becomes_the_entry_for_the_accounts_seat(asha, bala):
    challenge, won = asha.challenge(seed="mango", seats=1), win(bala.start(suits=1, seed="mango"))
    merge(asha.player, bala.player)
    assert Challenge.objects.get().results.get().game_id == won["id"]
    assert not asha.fetch(f"/api/challenges/{challenge['code']}")["open"]


@pytest.mark.parametrize("merging", [False, True])
def test_a_long_history_goes_in_small_steps_that_any_worker_resumes(asha, bala, person, monkeypatch, merging):
    monkeypatch.setattr(leaving, "STEPS_IN_A_REQUEST", 0)
    monkeypatch.setattr("spiderhub.play.player_data.BATCH", 2)
    asha.start(suits=2, daily="today")
    challenge, rival = bala.challenge(seats=2), person()
    win(bala.start(challenge=challenge["code"]))
    for _ in range(5):
        give_up(bala.start())
    last, guest = rival.start(challenge=challenge["code"]), bala.player
    post_all()
    merge(asha.player, guest) if merging else delete_player(guest)
    assert (bala.player, guest.games.count()) == (None, 6)
    give_up(last)
    left = 6
    while leaving.step_next():
        before, left = left, Game.objects.filter(player=guest.pk).count()
        assert (before - left <= 2, differences()) == (True, [])
    assert (asha.player.games.count(), asha.player.friends.count()) == ((7, 1) if merging else (1, 0))
    entries = asha.fetch(f"/api/challenges/{challenge['code']}")["entries"]
    assert [(entry["place"], entry["you"]) for entry in entries] == [(1, merging), (2, False)]


def test_what_is_on_its_way_to_a_player_follows_them(asha, bala, person, monkeypatch):
    first, game = person(), win(bala.start())
    first.start(suits=2, daily="today"), asha.start(suits=4, daily="today")
    with monkeypatch.context() as slow:
        slow.setattr(leaving, "STEPS_IN_A_REQUEST", 0)
        merge(first.player, bala.player)
    merge(asha.player, first.player)
    assert (Player.objects.count(), asha.board(game)["you"]["game"]) == (1, game["id"])


def test_every_field_that_refers_to_a_player_has_an_app_that_answers_for_it():
    ours = [model for model in apps.get_models() if model.__module__.startswith("spiderhub.")]
    fields = [field for model in ours for field in (*model._meta.fields, *model._meta.many_to_many)]
    referring = {str(field) for field in fields if field.related_model is Player}
    assert referring == {name for names in registry.each("RELATIONS") for name in names}, "see players/registry.py"
