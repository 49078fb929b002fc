from tests.system.soak import Soak


def test_a_short_soak_loses_nothing_and_fails_nowhere(tmp_path, postgres):
    with Soak.as_in_compose(tmp_path, postgres, seed=1) as soak:
        soak.run(rounds=1, kills=3)
        soak.check()
    assert soak.acknowledged
