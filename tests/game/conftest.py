import pytest

from game.coach import warm_up


@pytest.fixture(scope="module")
def small_searches():
    """Budgets that run out often, which is cheaper, and a harder test of what must hold at any budget."""
    warm_up()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("game.coach.course._SEARCHES", ((300, 4000), (12, 500)))
        patch.setattr("game.coach.teaching._GLANCE", 200)
        patch.setattr("game.coach.teaching._HARD_LOOK", 2000)
        yield
