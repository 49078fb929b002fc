import pytest


@pytest.fixture
def club(asha, bala):
    """Asha owns it, and Bala is Mum there."""
    made = asha.do("/api/clubs", name="The Raos", suits=1, own_name="Asha")
    return bala.do("/api/clubs/join", invite=made["invite"], name="Mum") | {"api": f"/api/clubs/{made['id']}"}
