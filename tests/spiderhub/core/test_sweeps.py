from types import SimpleNamespace

from spiderhub.core import sweeps


def test_a_long_job_rests_as_long_as_it_works_only_while_moves_flow(monkeypatch):
    clock = SimpleNamespace(now=100.0, rests=[])
    monkeypatch.setattr(sweeps, "time", SimpleNamespace(monotonic=lambda: clock.now, sleep=clock.rests.append))
    monkeypatch.setattr(sweeps, "_last_move", 0)
    sizes = []
    for before in (lambda: None, sweeps.note_a_move):
        before()
        with sweeps.giving_way():
            sizes.append(sweeps.batch_size(100))
            clock.now += 0.125
    assert (sizes, clock.rests) == ([100, 25], [0.125])
