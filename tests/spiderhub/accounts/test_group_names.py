"""What a player goes by in a club or a tournament follows the rule for accounts."""

import pytest

from tests.spiderhub.accounts.helpers import guest, registered
from tests.spiderhub.accounts.test_names import TWINS
from tests.spiderhub.people import refusal
from tests.spiderhub.tournaments.helpers import hold, path


@pytest.fixture(params=["club", "tournament"])
def found_as(request, asha):
    """Makes a group in which Asha goes by a name, and gives the way to join it."""

    def found(name):
        if request.param == "club":
            invite = asha.do("/api/clubs", name="Family", suits=1, own_name=name)["invite"]
            return lambda who, **body: who.send("/api/clubs/join", invite=invite, **body)
        address = path(hold(asha, name=name), "join")
        return lambda who, **body: who.send(address, **body)

    return found


def test_whatever_is_a_lookalike_for_accounts_is_taken_in_a_group(found_as, bala):
    guest(bala)
    for first, second in TWINS:
        assert refusal(found_as(first)(bala, name=second)) == (409, "name_taken"), ascii(second)


def test_an_account_whose_name_a_member_goes_by_is_asked_for_another(found_as, bala):
    join = found_as("Meera")
    assert refusal(join(registered(bala, "Meera"))) == (409, "name_taken")
    assert join(bala, name="Meera K").status_code == 200
    assert sorted(row["name"] for row in join(bala).json()["table"]) == ["Meera", "Meera K"]


def test_lookalikes_that_are_already_in_a_group_each_keep_their_name(found_as, bala):
    join = found_as("Ali")
    join(bala, name="Other")
    bala.player.memberships.update(name="AIi"), bala.player.entrants.update(name="AIi")
    assert [join(bala, **body).status_code for body in ({}, {"name": "AIi"}, {"name": "ali"})] == [200, 200, 409]
