"""The house bots' names, by level. They are spiders, and are the same in every language."""

NAMES = {1: "Mite", 2: "Hopper", 3: "Weaver", 4: "Wolf", 5: "Widow"}


def name(level: int) -> str:
    return NAMES[level]
