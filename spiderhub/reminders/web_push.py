"""One request to a push service, through pywebpush."""

from datetime import timedelta
from typing import Literal, NamedTuple
from urllib.parse import urlsplit

from cryptography.hazmat.primitives.asymmetric import ec
from django.conf import settings

from spiderhub.reminders.models import Subscription

TIMEOUT_SECONDS: float = 10


class Answer(NamedTuple):
    outcome: Literal["sent", "gone", "later", "refused"]
    why: str = ""
    """A status or an error's type. An error's text would hold the endpoint."""
    retry_after: timedelta = timedelta()


def post(subscription: Subscription, message: bytes, key: ec.EllipticCurvePrivateKey, ttl: timedelta) -> Answer:
    """The service keeps the message for `ttl` if the browser is offline. A redirect is not followed."""
    # Imported here, so that only a process that sends a message pays for them in memory and start-up time.
    import requests
    from py_vapid import Vapid
    from pywebpush import WebPushException, webpush

    with requests.Session() as session:
        session.max_redirects = 0
        # If the session had no `auth`, a .netrc file could replace our Authorization header.
        session.auth = lambda request: request
        try:
            webpush(
                {"endpoint": subscription.endpoint, "keys": {"p256dh": subscription.p256dh, "auth": subscription.auth}},
                message.decode(),
                # Strictly, it would refuse a site whose host has no dot.
                vapid_private_key=Vapid(key, conf={"no-strict": True}),
                vapid_claims={"sub": f"https://{urlsplit(settings.PUBLIC_URL).hostname or 'localhost'}"},
                # Microsoft's service refuses a TTL of 0.
                ttl=max(1, int(ttl.total_seconds())),
                timeout=TIMEOUT_SECONDS,
                requests_session=session,
            )
        except WebPushException as error:
            return _refusal(error.status_code or 0, error.retry_after or "")
        except (requests.ConnectionError, requests.Timeout) as error:
            return Answer("later", type(error).__name__)
        except (requests.RequestException, ValueError) as error:
            return Answer("refused", type(error).__name__)
    return Answer("sent")


def _refusal(status: int, retry_after: str) -> Answer:
    if status in (404, 410):
        return Answer("gone", str(status))
    if status == 429 or status >= 500:
        return Answer("later", str(status), timedelta(seconds=int(retry_after[:9]) if retry_after.isdecimal() else 0))
    return Answer("refused", str(status))
