"""Keyboards differ in the code points that they send for one letter, such as ड़, so a password is hashed in NFC."""

from unicodedata import normalize

# The Indic and Tibetan letters that NFC takes apart, and that some keyboards send whole.
_WHOLE_LETTERS = {
    parts: letter for letter in map(chr, range(0x900, 0x1000)) if (parts := normalize("NFC", letter)) != letter
}


def normalized(password: str) -> str:
    return normalize("NFC", password)


def spellings(password: str) -> list[str]:
    """What to try against a stored hash, the likeliest first. An old hash is of whatever was sent."""
    whole = normalized(password)
    for parts, letter in _WHOLE_LETTERS.items():
        whole = whole.replace(parts, letter)
    return list(dict.fromkeys([normalized(password), password, whole, normalize("NFD", password)]))
