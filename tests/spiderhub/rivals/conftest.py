import pytest

from tests.spiderhub.accounts.helpers import guest
from tests.spiderhub.rivals.helpers import befriend


@pytest.fixture
def pair(asha, bala, settings):
    """Asha and Bala are friends."""
    settings.RATE_LIMITS = False
    befriend(guest(asha, "Asha"), guest(bala, "Bala"))
