"""The `Authorization` header, for requests and sockets alike."""


def bearer_token(authorization: str) -> str | None:
    """None for any other scheme, such as the Basic of a proxy in front of the site."""
    scheme, _, token = authorization.strip().partition(" ")
    return token.strip() if scheme.lower() == "bearer" else None
