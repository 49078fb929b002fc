from datetime import timedelta
from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.db.models import F

from spiderhub.deals.models import Deal
from spiderhub.leaderboards.models import Entry, Tally
from spiderhub.moderation import audit
from spiderhub.operations import migrating
from spiderhub.play.models import Game, LoggedAction
from tests.spiderhub.people import DEAL, UNDO, act, give_up, post_all, win


@pytest.fixture(autouse=True)
def _already_migrated(monkeypatch):
    monkeypatch.setattr(migrating, "prepare", lambda: None)


def test_honest_games_of_every_kind_pass_before_and_after_they_are_posted(person, clock, monkeypatch):
    monkeypatch.setattr(audit, "ROWS_AT_ONCE", 2)
    winner = person()
    won = win(act(winner.start(), DEAL, UNDO))
    act(winner.start(game=won["id"], at=5), UNDO)
    give_up(person().start())
    act(person().start(), DEAL)
    person().start()
    for next_step in (post_all, lambda: clock.shift(timedelta(days=1)), post_all, lambda: None):
        call_command("audit", stdout=(out := StringIO()))
        assert out.getvalue() == "Games replayed: 5. Differences: 0.\n"
        next_step()


DOCTORED = {
    "score is 1300, but its log gives": lambda: Game.objects.update(score=1300),
    "elapsed_ms is": lambda: Game.objects.update(elapsed_ms=F("elapsed_ms") + 1),
    "action 10 is missing": lambda: LoggedAction.objects.filter(seq__gt=9).delete(),
    "status is won, but its log gives playing": lambda: Game.objects.update(seq=10),
    "its log goes on past its 5 actions": lambda: Game.objects.update(seq=5),
    "action 3 is missing": lambda: LoggedAction.objects.filter(seq=3).delete(),
    "action 0 breaks the rules": lambda: LoggedAction.objects.filter(seq=0).update(action='["undo"]'),
    "action 1 cannot be read": lambda: LoggedAction.objects.filter(seq=1).update(action="{"),
    "the clock runs backwards at action 3": lambda: LoggedAction.objects.filter(seq=2).update(at_ms=10**9),
    "do not follow from its key": lambda: Deal.objects.update(key="00" * 32),
    "on the board, band is 1, but": lambda: Entry.objects.exclude(game=None).update(band=1),
    "it is missing from the board": lambda: Entry.objects.exclude(game=None).delete(),
    "it is on the board, and should not be": lambda: Game.objects.update(struck=True),
    "points is 999, but their results give": lambda: Entry.objects.filter(game=None).update(points=999),
    "they are missing from it": lambda: Entry.objects.filter(board="all:1:0").delete(),
    "the counts that ranks come from differ": lambda: Tally.objects.update(count=2),
}


@pytest.mark.parametrize("report", DOCTORED)
def test_a_doctored_row_is_reported(asha, report):
    win(asha.start())
    post_all()
    DOCTORED[report]()
    with pytest.raises(CommandError, match="Games replayed: 1") as failure:
        call_command("audit", stdout=(out := StringIO()))
    assert report in out.getvalue()
    assert failure.value.returncode == 1
