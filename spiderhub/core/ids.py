"""Random identifiers."""

from hashlib import sha256

from django.utils.crypto import get_random_string

ALPHABET = "23456789abcdefghjkmnpqrstuvwxyz"
"""No characters that are mistaken for each other when read out or copied by hand."""

ID_LENGTH = 16


def new_id() -> str:
    """79 random bits: too many to guess."""
    return get_random_string(ID_LENGTH, ALPHABET)


def id_from(secret: bytes) -> str:
    """An id that is always the same for one secret, and tells nothing of it."""
    return "".join(ALPHABET[byte % len(ALPHABET)] for byte in sha256(b"id:" + secret).digest()[:ID_LENGTH])


def is_id(text: str) -> bool:
    """Whether `text` could be an id. PostgreSQL fails on a NUL, so nothing else is looked up."""
    return 0 < len(text) <= ID_LENGTH and text.isascii() and text.isalnum()
