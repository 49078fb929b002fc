"""Matches played through the API, with the sweeps run by hand."""

from datetime import timedelta

from game import action_from_json
from spiderhub.challenges import bots
from spiderhub.deals.models import Deal
from spiderhub.matches import pairing, ratings
from spiderhub.matches.models import Rating
from tests.spiderhub.people import RESIGN, act, winning_line

COUNTDOWN = timedelta(seconds=4)


def ask(person, **body):
    return person.do("/api/matches", **({"suits": 1, "again": True} | body))


def read(person, match):
    return person.fetch(f"/api/challenges/{match['code']}")


def own(person, match):
    return next(entry for entry in read(person, match)["entries"] if entry["you"])


def pair(one, other, clock):
    """A match between two people, whose countdown is over."""
    lobby, match = ask(one), ask(other)
    assert lobby["code"] == match["code"]
    clock.shift(COUNTDOWN)
    return match


def against_a_bot(person, clock):
    """A rated match whose countdown is over, and whose bot has yet to play."""
    match = ask(person)
    clock.shift(pairing.BOT_AFTER)
    pairing.seat_bots()
    clock.shift(COUNTDOWN)
    return read(person, match)


def arrive(person, match):
    """The person's game, whose cards they have been sent."""
    game = person.start(challenge=match["code"])
    person.fetch(f"/api/games/{game['id']}/replay")
    return game


def play(person, match, actions, *, resign=True):
    """The first `actions` of the winning line. Fifteen of them turn more cards than one does."""
    game = arrive(person, match)
    return act(game, *winning_line(game)[:actions], *[RESIGN] * resign)


def beat(winner, loser, clock):
    match = pair(winner, loser, clock)
    play(winner, match, 15), play(loser, match, 1)
    return match


def rating_of(person, suits=1):
    return person.fetch(f"/api/ratings/{suits}")["you"]


def give_rating(player, mu, sigma=80, suits=1):
    """As if it had come from many matches, which the audit would miss."""
    rating, _ = Rating.objects.get_or_create(player=player, suits=suits)
    rating.player, rating.mu, rating.sigma, rating.matches = player, mu, sigma, 20
    ratings.save([rating])


def let_bots_play(monkeypatch, actions):
    """Every bot that is waiting plays the first `actions` of its deal's winning line."""

    def autoplay(deck, level):
        return [action_from_json(action) for action in Deal.objects.get(deck=" ".join(deck)).line[:actions]]

    monkeypatch.setattr("game.coach.autoplay", autoplay)
    while bots.play_next():
        pass
