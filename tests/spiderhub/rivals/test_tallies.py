"""What counts in a tally, read through the API with no job running."""

from datetime import timedelta

import pytest
from django.core.management import call_command

from spiderhub.accounts.models import Player
from spiderhub.moderation.strikes import set_struck
from spiderhub.play.models import Game
from spiderhub.players import leaving
from spiderhub.players.deleting import delete_player
from spiderhub.players.editing import amend
from spiderhub.players.merging import merge
from spiderhub.rivals import storage, updates
from spiderhub.rivals import tallies as reading
from spiderhub.rivals.models import Meeting, Recount, Rivalry
from tests.spiderhub.accounts.helpers import ban, bot, friend_link, guest, queries
from tests.spiderhub.matches import helpers as matches
from tests.spiderhub.people import DEAL, RESIGN, UNDO, act, differences, post_all, refusal, win, winning_line
from tests.spiderhub.rivals.helpers import FAR, SHORT, befriend, play, rivals_on, tallies
from tests.spiderhub.tournaments import helpers as tournaments

pytestmark = pytest.mark.usefixtures("pair")

DAY = timedelta(days=1)
NOTHING = (0, 0, 0, 0)


def test_a_daily_counts_once_both_have_finished_and_each_sees_it_from_their_side(asha, bala):
    own, theirs = win(asha.start()), play(bala, FAR, resign=False)
    assert (tallies(asha), rivals_on(asha, own), rivals_on(bala, theirs)) == ({"Bala": NOTHING}, [], [])
    stored = Game.objects.get(pk=act(theirs, RESIGN)["id"])
    assert rivals_on(asha, own) == [
        {"name": "Bala", "game": stored.pk, "runs": stored.runs, "turned": stored.turned, "moves": stored.moves}
        | {"result": "won", "tally": {"won": 1, "lost": 0, "drawn": 0, "streak": 1}}
    ]
    [seen] = rivals_on(bala, theirs)
    assert (seen["name"], seen["game"], seen["runs"], seen["result"]) == ("Asha", own["id"], 8, "lost")
    assert seen["tally"] == {"won": 0, "lost": 1, "drawn": 0, "streak": -1}
    assert (tallies(asha), tallies(bala)) == ({"Bala": (1, 0, 0, 1)}, {"Asha": (0, 1, 0, -1)})
    assert rivals_on(asha, play(asha, SHORT)) == []


def test_fewer_moves_win_and_time_does_not(asha, bala, clock):
    win(asha.start()), win(act(bala.start(), DEAL, UNDO))
    assert tallies(asha) == {"Bala": (1, 0, 0, 1)}
    clock.shift(DAY)
    slow = play(asha, 1, resign=False)
    clock.shift(60)
    act(slow, *winning_line(slow)[1:]), win(bala.start())
    assert tallies(asha) == {"Bala": (1, 0, 1, 0)}


def test_a_streak_is_followed_back_to_where_it_began(asha, bala, clock, monkeypatch):
    monkeypatch.setattr(storage, "USUAL_STREAK", 2)
    play(asha, FAR), play(bala, SHORT)
    lost = []
    for _ in range(5):
        clock.shift(DAY)
        lost.append(play(asha, SHORT)), play(bala, FAR)
    assert tallies(asha) == {"Bala": (1, 5, 0, -5)}
    set_struck([lost[2]["id"]], True)
    assert tallies(bala) == {"Asha": (4, 1, 0, 4)}


def test_a_daily_that_runs_out_of_time_counts_as_it_stands(asha, bala, clock):
    play(asha, SHORT), play(bala, FAR, resign=False)
    assert tallies(asha) == {"Bala": NOTHING}
    clock.shift(DAY)
    assert tallies(asha) == {"Bala": (0, 1, 0, -1)}


def test_practice_a_bare_seed_a_round_and_a_game_with_no_move_count_for_nobody(asha, bala, clock):
    for which in ({"seed": "bare"}, {"daily": "2026-12-01"}):
        play(asha, FAR, suits=1, **which), play(bala, SHORT, suits=1, **which)
    play(asha, FAR), play(bala, 0), play(bala, SHORT)
    bala.do(tournaments.path(cup := tournaments.hold(asha), "join"))
    code = tournaments.begin(asha, cup, clock)
    tournaments.play(asha, code, FAR), tournaments.play(bala, code, SHORT)
    assert tallies(asha) == {"Bala": NOTHING}


def test_the_end_of_a_practice_game_gives_the_tallies_no_work(asha):
    play(asha, SHORT)
    post_all()
    play(asha, FAR)
    assert not Recount.objects.exists()


def test_an_entry_that_a_login_made_practice_counts_when_it_ends(asha, bala, person):
    play(asha, SHORT, suits=1, seed="mango")
    play(bala, SHORT, challenge=(code := bala.challenge(seed="mango")["code"]))
    game = play(phone := person(), FAR, resign=False, challenge=code)
    merge(asha.player, phone.player)
    assert tallies(asha) == {"Bala": NOTHING}
    act(game, RESIGN)
    assert tallies(asha) == {"Bala": (1, 0, 0, 1)}


def test_a_bot_account_is_nobodys_rival(asha, person):
    program = bot(owner := person())
    befriend(owner, asha)
    code = asha.challenge(seats=2)["code"]
    for which in ({}, {"challenge": code}):
        own, _ = play(asha, FAR, **which), play(program, SHORT, **which)
        assert rivals_on(asha, own) == []
    assert (list(tallies(asha)), tallies(program), Meeting.objects.count()) == (["Bala"], {}, 0)


def test_an_open_challenge_counts_as_soon_as_two_friends_have_finished(asha, bala, person):
    code = asha.challenge(seats=50)["code"]
    own, _, _ = play(asha, SHORT, challenge=code), play(bala, FAR, challenge=code), play(person(), 2, challenge=code)
    assert [(each["name"], each["result"]) for each in rivals_on(asha, own)] == [("Bala", "lost")]
    asha.do(f"/api/challenges/{code}/close")
    assert tallies(asha) == {"Bala": (0, 1, 0, -1)}


def test_a_seed_counts_once_both_have_seats_in_a_challenge_on_it(asha, bala):
    own, _ = play(asha, FAR, suits=1, seed="ours"), play(bala, SHORT, suits=1, seed="ours")
    code = asha.challenge(game=own["id"], seats=50)["code"]
    assert tallies(asha) == {"Bala": NOTHING}
    bala.start(challenge=code)
    assert tallies(asha) == {"Bala": (1, 0, 0, 1)}


def test_a_deal_counts_once_however_many_challenges_are_made_on_it(asha, bala):
    own, _ = play(asha, FAR), play(bala, SHORT)
    for seats in (2, 50):
        bala.start(challenge=asha.challenge(game=own["id"], seats=seats)["code"])
    assert tallies(asha) == {"Bala": (1, 0, 0, 1)}


def test_a_closed_challenge_goes_by_its_stored_result_though_a_game_goes_on(asha, bala, clock):
    own = play(asha, FAR, suits=1, seed="ours")
    late = play(bala, SHORT, resign=False, challenge=asha.challenge(game=own["id"], hours=1)["code"])
    clock.shift(timedelta(hours=2))
    assert tallies(bala) == {"Asha": (0, 1, 0, -1)}
    act(late, *winning_line(late)[SHORT:])
    assert tallies(bala) == {"Asha": (0, 1, 0, -1)}
    assert [each["moves"] for each in rivals_on(asha, own)] == [SHORT]


def test_a_races_winners_go_by_their_time(asha, bala, clock):
    code = asha.challenge(race=True)["code"]
    bala.do(f"/api/challenges/{code}/join"), asha.do(f"/api/challenges/{code}/start")
    clock.shift(5)
    win(act(asha.start(challenge=code), DEAL, UNDO))
    clock.shift(60)
    win(bala.start(challenge=code))
    assert tallies(asha) == {"Bala": (1, 0, 0, 1)}


def test_a_match_counts_unless_it_is_void_and_no_move_loses_it(asha, bala, clock):
    matches.beat(asha, bala, clock)
    match = matches.pair(asha, bala, clock)
    matches.play(asha, match, 0), matches.play(bala, match, SHORT)
    assert tallies(asha) == {"Bala": (1, 1, 0, -1)}
    matches.play(asha, match := matches.pair(asha, bala, clock), FAR)
    clock.shift(DAY)
    assert (tallies(asha), matches.read(asha, match)["void"]) == ({"Bala": (1, 1, 0, -1)}, True)


def test_a_new_friendship_brings_its_past_and_one_that_ends_takes_it_away(asha, person):
    own, _ = play(asha, FAR), play(chitra := guest(person(), "Chitra"), SHORT)
    post_all()
    for _ in range(2):
        assert (tallies(chitra), rivals_on(asha, own)) == ({}, [])
        befriend(chitra, asha)
        assert tallies(chitra) == {"Asha": (0, 1, 0, -1)}
        chitra.post("/friends/remove/", {"friend": "Asha"})
    assert (Meeting.objects.count(), Rivalry.objects.count()) == (0, 1)


@pytest.mark.parametrize("kind", ["daily", "open", "closed"])
def test_a_strike_takes_a_meeting_out_and_restoring_it_puts_it_back(asha, bala, kind):
    which = {} if kind == "daily" else {"challenge": asha.challenge(seats=2 if kind == "closed" else 3)["code"]}
    own, theirs = play(asha, SHORT, **which), play(bala, FAR, **which)
    for struck, tally in ((False, (0, 1, 0, -1)), (True, NOTHING), (False, (0, 1, 0, -1))):
        set_struck([theirs["id"]], struck)
        assert (tallies(asha), len(rivals_on(asha, own))) == ({"Bala": tally}, not struck)


def test_a_banned_friend_is_left_out_until_the_ban_is_lifted_and_a_deleted_one_for_good(asha, bala):
    own, _, player = play(asha, SHORT), play(bala, FAR), bala.player
    ban(player)
    assert (tallies(asha), rivals_on(asha, own)) == ({}, [])
    amend(player, is_active=True)
    assert tallies(asha) == {"Bala": (0, 1, 0, -1)}
    delete_player(player)
    assert (tallies(asha), rivals_on(asha, own), Meeting.objects.count()) == ({}, [], 0)


def test_a_merge_brings_the_guests_games_and_friends_however_it_is_interleaved_with_the_job(asha, bala, person):
    befriend(phone := guest(person()), chitra := guest(person(), "Chitra"))
    play(phone, FAR), play(bala, SHORT), play(chitra, SHORT)
    code = bala.challenge(seats=20)["code"]
    play(phone, SHORT, challenge=code), play(bala, FAR, challenge=code), bala.do(f"/api/challenges/{code}/close")
    leaving.mark(player := phone.player, heir=asha.player)
    while leaving.step(player.pk):
        post_all()
        assert differences() == []
    assert tallies(asha) == {"Bala": (1, 1, 0, -1), "Chitra": (1, 0, 0, 1)}
    assert (differences(), Recount.objects.count()) == ([], 0)


def test_a_daily_that_a_merge_makes_practice_no_longer_counts(asha, bala, person):
    befriend(phone := guest(person()), bala)
    play(phone, FAR), play(asha, SHORT), play(bala, 2 * SHORT + 8)
    before = tallies(bala)["Asha"]
    merge(asha.player, phone.player)
    assert tallies(bala) == {"Asha": before}


def test_the_list_is_paged_with_the_most_lately_met_first(asha, person, clock):
    others = Player.objects.bulk_create(Player(username=f"F{n}", name_key=f"f{n}") for n in range(reading.PAGE))
    asha.player.friends.add(*others)
    play(asha, SHORT)
    for name in ("Earlier", "Later"):
        befriend(friend := guest(person(), name), asha), play(friend, FAR), clock.shift(1)
    first = asha.fetch("/api/me/rivals")
    second = asha.fetch(first["next"])
    names = [each["name"] for each in first["rivals"] + second["rivals"]]
    assert (names[:2], len(names), len(set(names)), second["next"]) == (["Later", "Earlier"], 53, 53, None)
    assert refusal(asha.get("/api/me/rivals?after=x")) == (400, "malformed")
    assert person().fetch("/api/me/rivals") == {"rivals": [], "next": None}


def test_reading_a_result_takes_as_many_statements_for_many_friends_as_for_one(asha, bala, person, clock):
    counts, circle = [], [bala]
    for _ in range(2):
        for friend in circle:
            play(friend, FAR)
        post_all()
        counts.append(queries(asha, f"/api/games/{play(asha, SHORT)['id']}"))
        circle += (more := [person() for _ in range(5)])
        for friend in more:
            friend.post(friend_link(asha))
        post_all(), clock.shift(DAY)
    assert counts[0] == counts[1]


def test_the_job_divides_what_is_too_much_for_one_transaction(asha, bala, clock, monkeypatch):
    monkeypatch.setattr(updates, "MEETINGS_AT_ONCE", 1)
    post_all()
    for _ in range(3):
        play(asha, FAR), play(bala, SHORT), clock.shift(DAY)
    won = []
    while updates.count_next():
        won.append(Meeting.objects.count())
    assert won == [1, 2, 3]


@pytest.mark.parametrize(("room", "batches"), [(1, 3), (1000, 1)])
def test_new_friends_with_short_pasts_are_counted_together(asha, person, monkeypatch, room, batches):
    monkeypatch.setattr(updates, "MEETINGS_AT_ONCE", room)
    others = [person() for _ in range(3)]
    for each in (asha, *others):
        play(each, SHORT)
    post_all()
    asha.player.friends.add(*(each.player for each in others))
    assert (sum(iter(updates.count_next, False)), Meeting.objects.count()) == (batches, 3)


def test_the_featured_rival_is_the_last_met_unless_another_has_played_today(asha, bala, person, clock):
    def featured():
        post_all()
        rival = reading.featured(asha.player, Player.objects.values_list(reading.FEATURED).get(pk=asha.player.pk)[0])
        return rival.name, tuple(rival.tally), rival.played_today

    befriend(chitra := guest(person(), "Chitra"), asha)
    play(asha, FAR), play(chitra, FAR), clock.shift(1), play(bala, SHORT), clock.shift(DAY)
    assert featured() == ("Bala", (1, 0, 0, 1), False)
    play(chitra, SHORT)
    assert featured() == ("Chitra", (0, 0, 1, 0), True)


@pytest.mark.parametrize(
    ("damage", "reported"),
    [
        (lambda: Rivalry.objects.update(won=5), "won is 5, but their meetings give 1"),
        (lambda: Rivalry.objects.update(streak=-1), "streak is -1, but their meetings give 1"),
        (lambda: Meeting.objects.update(first_moves=1), "differs from what the games give"),
        (lambda: Rivalry.objects.all().delete(), "are friends, and have no tally"),
        (lambda: Player.friends.through.objects.all().delete(), "have a tally, and are not friends"),
    ],
)
def test_the_audit_reports_and_repairs_damage_and_not_work_that_is_waiting(asha, bala, damage, reported, capsys):
    post_all(), play(asha, FAR), play(bala, SHORT)
    assert differences() == []
    post_all(), damage()
    [line] = differences()
    assert reported in line
    for repaired in (1, 0):
        call_command("audit", "--repair-tallies")
        assert f"Tallies to be counted again: {repaired}." in capsys.readouterr().out
        post_all()
    assert differences() == []
    assert list(Rivalry.objects.values_list("won", "due")) == [(1, False)] * asha.player.friends.count()
