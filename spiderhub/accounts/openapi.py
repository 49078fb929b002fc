from typing import TypedDict


class Named(TypedDict):
    name: str


class Player(Named):
    guest: bool
