"""What it means for today's code to give a released answer. Every intended change is written down here."""


def differences(released, today, where=""):
    """Each place where `today` lacks something that `released` has. Only an object may gain something: fields."""
    if isinstance(released, dict) and isinstance(today, dict):
        for name, value in released.items():
            if name not in today:
                yield f"{where}.{name} is gone"
            elif not (_is_reworded(released, name) and isinstance(today[name], str) and today[name]):
                yield from differences(value, today[name], f"{where}.{name}")
    elif isinstance(released, list) and isinstance(today, list) and len(released) == len(today):
        for index, pair in enumerate(zip(released, today, strict=True)):
            yield from differences(*pair, f"{where}[{index}]")
    elif type(released) is not type(today) or released != today:
        yield f"{where} was {released!r:.200} and is {today!r:.200}"


def _is_reworded(released, name):
    """Whether any text will do in this field."""
    refusals_message = name == "message" and "code" in released
    # The release gave the rank on the deal's board here, where the place in the challenge belongs.
    challenges_shared_text = name == "share" and released.get("challenge") and released["share"]
    return refusals_message or challenges_shared_text
