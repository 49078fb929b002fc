from itertools import product

from spiderhub.core import ids


def test_each_draw_gives_a_different_text_and_every_text_has_a_draw(monkeypatch):
    texts = []
    monkeypatch.setattr(ids.secrets, "randbelow", lambda bound: len(texts) % bound)
    for _ in range(len(ids.ALPHABET) ** 2):
        texts.append(ids.random_text(2))
    assert sorted(texts) == ["".join(pair) for pair in product(ids.ALPHABET, repeat=2)]
