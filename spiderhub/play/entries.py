"""A ranked game as boards and challenges list it."""

from typing import Any

from spiderhub.play.models import Game


def standing(game: Game) -> tuple[int, int, int, int]:
    """The lesser is the better: more runs, more cards turned, fewer moves, less time. An earlier finish breaks ties."""
    return -game.runs, -game.turned, game.moves, game.elapsed_ms


def entry_json(game: Game, rank: int | None) -> dict[str, Any]:
    return {
        "rank": rank,
        "name": game.player.username,
        "guest": game.player.is_guest,
        "game": game.pk,
        "status": game.status,
        "runs": game.runs,
        "turned": game.turned,
        "score": game.score,
        "moves": game.moves,
        "undos": game.undos,
        "hints": game.hints,
        "elapsed_ms": game.elapsed_ms,
    }
