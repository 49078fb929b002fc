import pytest

from tests.spiderhub.tournaments.helpers import hold, path


@pytest.fixture
def chitra(person):
    return person()


@pytest.fixture
def tournament(asha, bala, chitra):
    """Two rounds, hosted by Asha, which Bala and Chitra have joined."""
    made = hold(asha)
    bala.do(path(made, "join"), name="Bala")
    return chitra.do(path(made, "join"), name="Chitra")
