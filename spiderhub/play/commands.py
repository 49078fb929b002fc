"""What a client may send on the game socket. Fields that are not named here are ignored."""

from typing import Annotated

import msgspec

import game as rules

Seq = Annotated[int, msgspec.Meta(ge=0)]


class Move(msgspec.Struct, tag="move"):
    seq: Seq
    source: int = msgspec.field(name="from")
    target: int = msgspec.field(name="to")
    count: int = msgspec.field()


class Deal(msgspec.Struct, tag="deal"):
    seq: Seq


class Undo(msgspec.Struct, tag="undo"):
    seq: Seq


class Resign(msgspec.Struct, tag="resign"):
    seq: Seq


class Hint(msgspec.Struct, tag="hint"):
    pass


class Ping(msgspec.Struct, tag="ping"):
    pass


class Play(msgspec.Struct):
    """An action, and the `seq` that it was made at."""

    seq: int
    action: rules.Action


_decode = msgspec.json.Decoder(Move | Deal | Undo | Resign | Hint | Ping).decode
_PLAIN: dict[type, rules.Action] = {Deal: rules.Deal(), Undo: rules.Undo(), Resign: rules.Resign()}


def decode(text: str) -> Play | Hint | Ping:
    """Raises `Malformed`."""
    try:
        command = _decode(text)
    except (msgspec.DecodeError, RecursionError, UnicodeError) as error:
        raise rules.Malformed(str(error)) from None
    if isinstance(command, Hint | Ping):
        return command
    if isinstance(command, Move):
        return Play(command.seq, rules.Move(command.source, command.target, command.count))
    return Play(command.seq, _PLAIN[type(command)])
