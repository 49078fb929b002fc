"""What it means for today's code to give a released answer. Every intended change is written down here."""

import re

REMOVED = (
    # There is no queue of pages, and searches share three pools.
    r"/metrics: \.spiderhub_requests_waiting$",
    r"/metrics: \.spiderhub_solver_jobs\.series\..*lane=(?!hints)",
    # A page has one route, whichever language its address names.
    r"/metrics: .*route=/<language:language>/guide/",
)
"""Patterns for the question and the field, where the field is meant to be gone."""

CHANGED = {
    # A match has a record of its own, and a game that can still be finished is not a loss.
    r"/api/me/statistics: .*\.(strict_)?played$": lambda was, now: now < was,
    r"/api/me/statistics: .*\.(win_rate|(best_)?win_streak)$": lambda was, now: now is None or now > was,
    # A game names only the clubs that it counts in.
    r"/api/games/\w+: \.body\.clubs$": lambda was, now: all(club in was for club in now),
    # A game that was played on from the middle is not shared as a win. Any other has new words on its third line,
    # and its link has a language.
    r"/api/games/\w+: \.body\.share$": lambda was, now: (
        "practice" in was
        if now is None
        else all(was.split("\n")[at] == re.sub("/(en|hi)/", "/", now).split("\n")[at] for at in (0, 1, 3))
    ),
    # A lesson's reason is what its steps gain.
    r"/lessons: .*\.reason$": lambda was, now: now.startswith("missed_"),
    # A round shows the names that are used in its tournament.
    r"/(games|deals)/[\w/]+: .*\.name$": lambda was, now: now.endswith(" of the cup"),
}
"""By such a pattern, whether the field's change from one value to another is meant."""

_STEADY = ("clock_ms", "expires_in_ms")
"""An open game's clock runs on while the system's is stopped, so these differ by the time taken to answer."""
_SLACK_MS = 60_000


def differences(released, today, where=""):
    """Each place where `today` lacks something that `released` has. Only an object may gain something: fields."""
    if isinstance(released, dict) and isinstance(today, dict):
        for name, value in _corrected(released).items():
            if name not in today:
                if not any(re.search(pattern, f"{where}.{name}") for pattern in REMOVED):
                    yield f"{where}.{name} is gone"
            elif name in _STEADY and type(value) is type(today[name]) is int and abs(today[name] - value) < _SLACK_MS:
                continue
            elif not (_is_reworded(released, name) and isinstance(today[name], str) and today[name]):
                yield from differences(value, today[name], f"{where}.{name}")
    elif isinstance(released, list) and isinstance(today, list) and len(released) == len(today):
        for index, pair in enumerate(zip(released, today, strict=True)):
            yield from differences(*pair, f"{where}[{index}]")
    elif (type(released) is not type(today) or released != today) and not _is_intended(where, released, today):
        yield f"{where} was {released!r:.200} and is {today!r:.200}"


def _is_intended(where, was, now):
    return any(re.search(pattern, where) and is_meant(was, now) for pattern, is_meant in CHANGED.items())


def _is_reworded(released, name):
    """Whether any text will do in this field."""
    refusals_message = name == "message" and "code" in released
    # The release gave the rank on the deal's board here, where the place in the challenge belongs.
    challenges_shared_text = name == "share" and released.get("challenge") and released["share"]
    return refusals_message or challenges_shared_text


def _corrected(released):
    """A game that was still in play at its challenge's deadline stands there as out of time."""
    if released.get("open") is not False or "entries" not in released:
        return released
    ended = [entry | {"status": entry["status"].replace("playing", "expired")} for entry in released["entries"]]
    return released | {"entries": ended}
