from django.dispatch import Signal

ranked_games_ended = Signal()
"""Sent with `game_ids` inside the transaction that ends them, so that a higher app can write down what follows."""


def game_topic(game_id: str) -> str:
    """A game's pub/sub topic. Its version is the game's `seq`."""
    return f"game:{game_id}"
