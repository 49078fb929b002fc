"""Whatever has happened, and however late the job ran, every tally equals a plain recount."""

import random
from collections import Counter
from contextlib import suppress
from datetime import timedelta
from itertools import count, permutations

import pytest

from game import Illegal
from spiderhub.accounts import friends
from spiderhub.accounts.models import Player
from spiderhub.challenges import finishing, invitations
from spiderhub.challenges.models import Challenge
from spiderhub.challenges.standings import Standings
from spiderhub.moderation.strikes import set_struck
from spiderhub.play.models import Game
from spiderhub.players.deleting import delete_player
from spiderhub.players.editing import amend
from spiderhub.players.merging import merge
from spiderhub.rivals import tallies, updates
from tests.spiderhub.accounts.helpers import guest
from tests.spiderhub.matches import helpers as matches
from tests.spiderhub.people import RESIGN, act, differences, post_all, winning_line

PEOPLE, STEPS = 4, 70


def meetings_by_hand(one, other, standings):
    """The results for `one`, latest first, from the games and from the places that each challenge shows."""
    found = {}
    for shown in standings:
        challenge = shown.challenge
        rows = [
            min(own, key=lambda row: not Game.objects.get(pk=row.game_id).ranked)
            for player in (one, other)
            if (own := [row for row in shown.rows if row.player_id == player.pk and counts(row, shown)])
        ]
        if len(rows) == 2:
            mine, theirs = (row.place or 1000 for row in rows)
            ends = [Game.objects.get(pk=row.game_id).ended_at or challenge.closes_at for row in rows]
            found.setdefault(challenge.deal_id, (min(max(ends), challenge.closes_at), theirs - mine))
    dailies = Game.objects.filter(ranked=True, struck=False, deal__day__isnull=False)
    for mine in dailies.filter(player=one):
        for theirs in dailies.filter(player=other, deal=mine.deal_id):
            if all(game.has_ended and game.had_a_move for game in (mine, theirs)):
                lead = mine.runs - theirs.runs or mine.turned - theirs.turned or theirs.moves - mine.moves
                found[mine.deal_id] = max(mine.ended_at, theirs.ended_at), lead
    in_order = sorted(((at, deal, lead) for deal, (at, lead) in found.items()), reverse=True)
    return ["won" if lead > 0 else "lost" if lead < 0 else "drawn" for _, _, lead in in_order]


def counts(row, shown):
    if shown.challenge.kind == "match":
        return shown.challenge.finished_at and not shown.details.terms["void"] and not row.struck
    return row.place and row.counts.status != "playing"


def tally_by_hand(results):
    streak = 0
    for result in reversed(results):
        streak = {"won": max(streak, 0) + 1, "lost": min(streak, 0) - 1, "drawn": 0}[result]
    return results.count("won"), results.count("lost"), results.count("drawn"), streak


class History:
    """A few guests who do things at random. Whoever leaves is replaced by a newcomer."""

    def __init__(self, dice, person, clock):
        self.dice, self.person, self.clock, self.numbers = dice, person, clock, count()
        self.people, self.met = [], Counter()
        for _ in range(PEOPLE):
            self.arrive()

    def arrive(self):
        newcomer = guest(self.person(), f"Player {next(self.numbers)}")
        for known in self.dice.sample(self.people, min(2, len(self.people))):
            friends.befriend(newcomer.player, known.player)
        self.people.append(newcomer)

    def some(self, number=2):
        return self.dice.sample(self.people, number)

    def play(self, who, **which):
        """Few lengths, so that some games are drawn. Some have no move, and some are left in play."""
        self.clock.shift(1)
        if (started := who.send("/api/games", **which)).status_code == 200:
            game = started.json()
            line = winning_line(game)[Game.objects.get(pk=game["id"]).seq : self.dice.choice([0, 1, 1, 3, 3, 6])]
            with suppress(Illegal):
                act(game, *line, *[RESIGN] * (self.dice.random() < 0.85))
            return game
        return None

    def daily(self):
        for who in self.some(3):
            self.play(who, suits=1, daily="today")

    def challenge(self):
        host, *others = self.some(3)
        which = self.dice.choice([None, {"daily": "today"}, {"seed": f"seed {self.dice.randrange(3)}"}])
        terms = {"game": self.play(host, suits=1, **which)["id"]} if which else {"suits": 1}
        made = host.send("/api/challenges", seats=self.dice.choice([2, 3, 50]), hours=2, **terms)
        for who in (host, *others) if made.status_code == 200 else ():
            self.play(who, challenge=made.json()["code"])

    def match(self):
        one, other = self.some()
        match = matches.pair(one, other, self.clock)
        for who in (one, other)[: self.dice.choice([1, 2, 2, 2])]:
            matches.play(who, match, self.dice.choice([0, 1, 3]))
        if matches.read(one, match)["open"]:
            self.clock.shift(timedelta(hours=1))

    def wait(self):
        self.clock.shift(timedelta(hours=self.dice.choice([3, 24])))

    def strike(self):
        if games := list(Game.objects.order_by("created_at", "player")):
            game = self.dice.choice([each for each in games if each.struck] * 5 + games)
            set_struck([game.pk], not game.struck)

    def ban(self):
        """Meanwhile a challenge may close, which stores the banned player's game as struck."""
        player = self.some(1)[0].player
        amend(player, is_active=False)
        self.wait(), self.check()
        amend(player, is_active=True)
        self.people = [each for each in self.people if each.player]
        (back := self.person()).force_login(Player.objects.get(pk=player.pk))
        self.people += [back] * (len(self.people) < PEOPLE)

    def merge(self):
        heir, leaving = self.some()
        self.people.remove(leaving), merge(heir.player, leaving.player), self.arrive()

    def delete(self):
        delete_player(self.people.pop(self.dice.randrange(PEOPLE)).player), self.arrive()

    def befriend(self):
        friends.befriend(*(each.player for each in self.some()))

    def unfriend(self):
        invitations.unfriend(*(each.player for each in self.some()))

    def run_the_job(self):
        updates.count_next()

    def check(self):
        players, read = list(Player.objects.filter(is_active=True)), {}
        for player in players:
            updates.catch_up(player)
            read |= {(player.pk, rival.player_id): rival.tally for rival in tallies.page_of(player).rivals}
        finishing.finish_next()
        standings = [Standings.of(each) for each in Challenge.objects.order_by("created_at")]
        right = {}
        for one, other in permutations(players, 2):
            if one.friends.filter(pk=other.pk).exists():
                self.met.update(results := meetings_by_hand(one, other, standings))
                right[one.pk, other.pk] = tally_by_hand(results)
        assert read == right
        assert all(tally == read[other, one].turned_round() for (one, other), tally in read.items())


WEIGHTS = {"daily": 5, "challenge": 5, "match": 2, "wait": 4, "strike": 3, "run_the_job": 4, "befriend": 3}
WEIGHTS |= {"merge": 2, "unfriend": 1, "ban": 1, "delete": 1, "check": 1}


@pytest.mark.parametrize("seed", range(3))
def test_every_tally_equals_a_plain_recount(person, clock, settings, seed):
    settings.RATE_LIMITS = False
    history = History(dice := random.Random(seed), person, clock)
    for step in dice.choices(list(WEIGHTS), list(WEIGHTS.values()), k=STEPS):
        getattr(history, step)()
    history.check()
    assert set(history.met) == {"won", "lost", "drawn"}
    post_all()
    assert differences() == []
