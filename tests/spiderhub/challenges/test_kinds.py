from typing import get_type_hints

import pytest
from django.template.loader import get_template

from spiderhub.challenges import kinds
from spiderhub.challenges.models import Kind
from spiderhub.site import challenge_link
from spiderhub.tournaments.models import Tournament
from tests.spiderhub.tournaments.helpers import begin, hold, play


@pytest.mark.parametrize(("kind", "race"), [(Kind.FRIENDS, False), *((kind, True) for kind in Kind)])
def test_every_kind_states_a_whole_policy(kind, race):
    policy = kinds.policy_for(kind, race=race)
    assert [name for name in get_type_hints(kinds.Policy) if not hasattr(policy, name)] == []
    assert kind in challenge_link.PAGES
    assert get_template(policy.table_template)


def test_a_round_whose_tournament_was_deleted_still_has_a_name_for_its_cards(asha, clock):
    game = play(asha, begin(asha, hold(asha), clock), 1)
    assert "Round 1" in asha.get(f"/games/{game['id']}/replay/").text
    Tournament.objects.all().delete()
    assert "Tournament round" in asha.get(f"/games/{game['id']}/replay/").text


def test_a_page_and_a_table_are_told_whether_time_counts(asha, connect):
    made = [asha.challenge(), asha.challenge(race=True), asha.do("/api/matches", suits=1)]
    at_table = [connect(asha, f"{each['socket']}?view=table").reply() for each in made]
    assert [each["time_counts"] for each in made + at_table] == [False, True, False] * 2
