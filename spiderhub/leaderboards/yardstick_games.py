"""The house bots' games on a deck. This runs in a search process, so it imports no Django."""

from game import Game, coach
from game.cards import Deck


def play_every_level(deck: Deck) -> list[dict[str, int]]:
    """The fields of each bot's `Yardstick`. It is one call, so that it queues for the pool only once."""
    games = {level: Game.start(deck).replay(coach.autoplay(deck, level)) for level in coach.LEVELS}
    return [{"level": level, **game.best._asdict(), "moves": game.moves} for level, game in games.items()]
