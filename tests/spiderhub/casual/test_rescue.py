from dataclasses import replace

import pytest

import game as rules
from game.play import MAX_ACTIONS
from spiderhub.accounts.models import Player
from spiderhub.core import limits
from tests.spiderhub.casual.helpers import casual_deal
from tests.spiderhub.people import DEAL, UNDO, refusal

RESCUE = "/api/casual/rescue"


@pytest.fixture
def deal(asha):
    return casual_deal(asha)


def test_the_reply_is_a_count_of_undos_and_makes_no_guest(asha, deal):
    assert asha.do(RESCUE, deal=deal.pk, actions=deal.line[:-2]) == {"undos": 0}
    assert asha.do(RESCUE, deal=deal.pk, actions=[DEAL, ["resign"]], line=True) == {"undos": None}
    assert not Player.objects.exists()


def test_the_line_that_is_asked_for_wins_after_the_undos(asha, deal):
    reply = asha.do(RESCUE, deal=deal.pk, actions=[DEAL] * 5, line=True)
    log = [*[DEAL] * 5, *[UNDO] * reply["undos"], *reply["line"]]
    assert rules.Game.start(deal.cards).replay(map(rules.action_from_json, log)).table.won


def test_a_bad_log_a_long_one_and_an_unknown_deal_are_refused(asha, deal):
    assert refusal(asha.send(RESCUE, deal=deal.pk, actions=[UNDO]))[1] == "bad_log"
    assert refusal(asha.send(RESCUE, deal=deal.pk, actions=[DEAL, UNDO] * MAX_ACTIONS)) == (400, "malformed")
    assert refusal(asha.send(RESCUE, deal="none", actions=[])) == (404, "not_found")


def test_rescues_are_rate_limited(asha, deal, monkeypatch, settings):
    settings.RATE_LIMITS = True
    monkeypatch.setattr(limits, "RESCUES", replace(limits.RESCUES, rate="1/hour"))
    asha.do(RESCUE, deal=deal.pk, actions=deal.line[:-1])
    assert refusal(asha.send(RESCUE, deal=deal.pk, actions=deal.line[:-1])) == (429, "too_fast")
