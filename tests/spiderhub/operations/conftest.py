import pytest

from spiderhub.accounts.models import Player


@pytest.fixture
def operator(person):
    someone = person()
    someone.force_login(Player.objects.create_superuser("operator", "a long password"))
    return someone
