"""Stores games as people leave them, which would take hours to play at a human pace. This runs in a server's shell.

That server may be the release, so models are found by their labels, and nothing is imported from `spiderhub`.
"""

import json
import random
from datetime import timedelta
from typing import Any

from django.apps import apps
from django.contrib import auth
from django.contrib.sessions.backends.db import SessionStore
from django.db import connection, transaction
from django.utils import timezone

import game as rules

DIFFERENT_LOGS = 100
DETOURS = 0.15
_INSERT = "INSERT INTO play_step (game_id, seq, action, at_ms)"

Log = list[tuple[rules.Action, int]]


def human_log(start: rules.Game, line: list[rules.Action], dice: random.Random) -> Log:
    """Most of a winning line, with moves tried and taken back. A gap is about 3 s, and one in 100 is minutes."""
    played, actions = start, list[rules.Action]()
    for action in line[: dice.randrange(len(line) * 6 // 10, len(line))]:
        if dice.random() < DETOURS:
            actions += [dice.choice(list(rules.legal_actions(played.table))), rules.Undo()]
        played = played.apply(action)
        actions.append(action)
    times = [0]
    for _ in actions[1:]:
        times.append(times[-1] + round(dice.lognormvariate(8, 0.9) * (40 if dice.random() < 0.01 else 1)))
    return list(zip(actions, times, strict=True))


@transaction.atomic
def store(deal_id: str, count: int, signed_in: int) -> None:
    """Give `count` new guests a ranked game each. Prints the game and the session key of the first `signed_in`."""
    Player, Game = map(apps.get_model, ("accounts.Player", "play.Game"))
    deal, dice = apps.get_model("deals.Deal").objects.get(pk=deal_id), random.Random(0)
    start = rules.Game.start(deal.cards)
    logs = [human_log(start, deal.winning_line, dice) for _ in range(min(count, DIFFERENT_LOGS))]
    fields = [_fields(start, log) | {"deal": deal, "ranked": True, "expires_at": deal.closes_at} for log in logs]

    names = (f"player {number}" for number in range(count))
    players = Player.objects.bulk_create(Player(username=name, name_key=name, is_guest=True) for name in names)
    games = Game.objects.bulk_create(Game(player=who, **fields[n % len(logs)]) for n, who in enumerate(players))
    rows = [
        (game.pk, seq, json.dumps(rules.action_to_json(action), separators=(",", ":")), at_ms)
        for game, log in zip(games, logs, strict=False)
        for seq, (action, at_ms) in enumerate(log)
    ]
    with connection.cursor() as cursor:
        cursor.executemany(f"{_INSERT} VALUES (%s, %s, %s, %s)", rows)
        cursor.execute("ANALYZE")
        for number, game in enumerate(games[len(logs) :]):
            cursor.execute(
                f"{_INSERT} SELECT %s, seq, action, at_ms FROM play_step WHERE game_id = %s",
                [game.pk, games[number % len(logs)].pk],
            )
        cursor.execute("ANALYZE")
    print(json.dumps({game.pk: _session_of(game.player) for game in games[:signed_in]}))


def _fields(start: rules.Game, log: Log) -> dict[str, Any]:
    played, elapsed_ms = start.replay(action for action, _ in log), log[-1][1]
    began = timezone.now() - timedelta(milliseconds=elapsed_ms)
    counts = {name: getattr(played, name) for name in ("seq", "moves", "undos", "score")}
    return counts | played.best._asdict() | {"elapsed_ms": elapsed_ms, "created_at": began, "started_at": began}


def _session_of(player: Any) -> str | None:
    session = SessionStore()
    session[auth.SESSION_KEY] = str(player.pk)
    session[auth.BACKEND_SESSION_KEY] = "django.contrib.auth.backends.ModelBackend"
    session[auth.HASH_SESSION_KEY] = player.get_session_auth_hash()
    session.create()
    return session.session_key
