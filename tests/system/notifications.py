"""Waiting for live updates."""

import json
from contextlib import suppress

from tests.server import PATIENCE, ask, command_for, eventually, reply


def hear(socket, holds):
    """The first message from now on of which `holds` is true."""
    while not holds(message := json.loads(socket.recv(PATIENCE))):
        pass
    return message


def notifications_cross(bot, game, sender, receiver):
    """Play on one worker until a second tab on another is told. A silent tab can be told only through Redis."""
    with bot.at(sender).open(game["socket"]) as playing, bot.at(receiver).open(game["socket"]) as silent:
        state = reply(playing)
        assert reply(silent)["seq"] == state["seq"]

        def told():
            nonlocal state
            state = ask(playing, command_for(["undo" if state["can_undo"] else "deal"], state["seq"]))
            with suppress(TimeoutError):
                return json.loads(silent.recv(0.5))

        return eventually(told)["type"] == "elsewhere"
