"""The site's VAPID key, and the keys that a browser gives. The database holds ours, so backups and all processes do."""

from base64 import urlsafe_b64decode, urlsafe_b64encode

from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import (
    Encoding,
    NoEncryption,
    PrivateFormat,
    PublicFormat,
    load_pem_private_key,
)

from spiderhub.reminders.models import VapidKey

POINT_BYTES = 65
AUTH_BYTES = 16


def private_key() -> ec.EllipticCurvePrivateKey:
    """It is made on first use."""
    if not (stored := VapidKey.objects.first()):
        stored, _ = VapidKey.objects.get_or_create(pk=1, defaults={"private_pem": _new_pem()})
    key = load_pem_private_key(stored.private_pem.encode(), password=None)
    assert isinstance(key, ec.EllipticCurvePrivateKey)
    return key


def _new_pem() -> str:
    key = ec.generate_private_key(ec.SECP256R1())
    return key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption()).decode()


def public_key() -> str:
    """As `pushManager.subscribe` takes it."""
    point = private_key().public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
    return urlsafe_b64encode(point).decode().rstrip("=")


def cleaned(p256dh: str, auth: str) -> tuple[str, str]:
    """A browser's keys, each in one spelling. Raises ValueError if no message could be encrypted for them."""
    point, secret = (urlsafe_b64decode(f"{text}==") for text in (p256dh, auth))
    if (len(point), len(secret)) != (POINT_BYTES, AUTH_BYTES):
        raise ValueError("A key has the wrong length")
    ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)
    return urlsafe_b64encode(point).decode(), urlsafe_b64encode(secret).decode()
