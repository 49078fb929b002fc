import pytest

from tests.push_service import Device, PushService
from tests.spiderhub.accounts.helpers import guest
from tests.spiderhub.rivals.helpers import befriend


@pytest.fixture
def service(transactional_db, settings, monkeypatch):
    monkeypatch.setenv("no_proxy", "*")
    with PushService() as running:
        settings.PUSH_ORIGINS, settings.RATE_LIMITS = [running.origin], False
        yield running


@pytest.fixture
def phone(service, asha, bala):
    """Asha has turned reminders on, and Bala is her friend. It is noon for both."""
    befriend(guest(asha, "Asha"), guest(bala, "Bala"))
    asha.do("/api/me/push", **(device := Device(service)).subscription)
    return device
