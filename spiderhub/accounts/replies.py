from msgspec import Struct


class Named(Struct):
    name: str


class Player(Named):
    guest: bool
