"""A push service that takes a message, refuses it, redirects or hangs."""

import json
from base64 import urlsafe_b64decode
from datetime import timedelta

import pytest
from cryptography.hazmat.primitives.asymmetric import ec, utils
from cryptography.hazmat.primitives.hashes import SHA256
from django.utils import timezone

from spiderhub.operations.logs import JsonFormatter
from spiderhub.reminders import sending, web_push
from spiderhub.reminders.models import Delivery, Subscription
from tests.push_service import HANG, PushService
from tests.spiderhub.reminders.helpers import choose, deliver, release


def decoded(text):
    return urlsafe_b64decode(f"{text}==")


@pytest.fixture
def challenged(phone, bala):
    return bala.challenge(friend="Asha")


def test_a_message_is_signed_with_the_key_that_browsers_are_given(challenged, phone, service, asha, clock, settings):
    key = asha.fetch("/api/push/key")["key"]
    settings.PUBLIC_URL = "https://spider.example.org:8443"
    deliver(clock)
    [request] = phone.requests
    token, _, named = request.headers["Authorization"].removeprefix("vapid t=").partition(",k=")
    signed, _, signature = token.rpartition(".")
    halves = (int.from_bytes(half) for half in (decoded(signature)[:32], decoded(signature)[32:]))
    public = ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), decoded(key))
    public.verify(utils.encode_dss_signature(*halves), signed.encode(), ec.ECDSA(SHA256()))
    claims = json.loads(decoded(signed.partition(".")[2]))
    assert (named, claims["aud"], claims["sub"]) == (key, service.origin, "https://spider.example.org")
    assert 0 < claims["exp"] - timezone.now().timestamp() < 24 * 3600
    assert (request.headers["Content-Encoding"], Delivery.objects.count()) == ("aes128gcm", 0)
    assert b"Bala" not in request.body


def test_a_message_goes_through_the_operators_proxy_with_our_own_signature(
    challenged, phone, service, clock, monkeypatch, tmp_path
):
    (netrc := tmp_path / "netrc").write_text("default login operator password secret")
    with PushService() as proxy:
        for name, value in {"http_proxy": proxy.origin, "no_proxy": "", "NO_PROXY": "", "NETRC": str(netrc)}.items():
            monkeypatch.setenv(name, value)
        deliver(clock)
    assert ([each.path for each in proxy.requests], service.connections) == ([phone.subscription["endpoint"]], 0)
    assert proxy.requests[0].headers["Authorization"].startswith("vapid ")


@pytest.mark.parametrize("status", [404, 410])
def test_a_subscription_that_is_gone_is_deleted(challenged, service, clock, status):
    service.status = status
    deliver(clock)
    assert (len(service.requests), Subscription.objects.count(), Delivery.objects.count()) == (1, 0, 0)


def test_a_429_is_tried_again_when_the_service_says(challenged, phone, service, clock):
    service.status, service.headers = 429, {"Retry-After": "3600"}
    deliver(clock)
    service.status = 201
    deliver(clock, timedelta(minutes=30))
    assert len(phone.requests) == 1
    deliver(clock, timedelta(minutes=30))
    assert (phone.titles, Delivery.objects.count()) == (["Bala has challenged you"] * 2, 0)


@pytest.mark.parametrize(("status", "why"), [(500, "500"), (HANG, "ReadTimeout")])
def test_a_failure_is_tried_a_few_times_and_logged_with_no_endpoint(
    challenged, phone, service, clock, caplog, monkeypatch, status, why
):
    if status == HANG:
        # A tuple leaves the time to connect as it is.
        monkeypatch.setattr(web_push, "TIMEOUT_SECONDS", (web_push.TIMEOUT_SECONDS, 0.05))
    service.status, service.headers = status, {"Retry-After": "soon"}
    for _ in range(7):
        deliver(clock, timedelta(hours=1))
    assert [each.facts for each in caplog.records] == [{"service": service.origin, "why": why}] * 5
    assert (Subscription.objects.count(), Delivery.objects.count()) == (1, 0)
    assert phone.path not in "".join(map(JsonFormatter().format, caplog.records))


@pytest.mark.parametrize("status", [302, 307, 403])
def test_a_redirect_is_not_followed_and_a_refusal_is_not_tried_again(challenged, service, clock, status):
    with PushService() as elsewhere:
        service.status, service.headers = status, {"Location": f"{elsewhere.origin}/"}
        deliver(clock)
        assert (service.connections, elsewhere.connections, Delivery.objects.count()) == (1, 0, 0)


@pytest.mark.parametrize("change", ["seen", "turned off", "no longer allowed"])
def test_all_is_checked_again_at_sending(challenged, service, asha, clock, settings, change):
    release(clock)
    if change == "seen":
        asha.get(f"/c/{challenged['code']}/")
    elif change == "turned off":
        choose(asha, challenges=None)
    else:
        settings.PUSH_ORIGINS = []
    assert sending.send_next(service.origin)
    assert (service.connections, Delivery.objects.count()) == (0, 0)
