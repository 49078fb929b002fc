import hashlib
import json

import pytest

from game import Game as Rules
from game import View, action_from_json
from game.records import verify
from spiderhub.play import analysis_queue, reviews
from spiderhub.play.models import Game, Review
from tests.spiderhub.people import DEAL, RESIGN, UNDO, act, give_up, refusal, win, winning_line

SEED = {"suits": 1, "seed": "mango"}


def test_a_record_verifies_and_its_key_matches_the_commitment(asha):
    game = win(asha.start(**SEED))
    record = asha.fetch(f"/api/games/{game['id']}/record")
    assert verify(json.dumps(record)).score == asha.board(game)["you"]["score"] == record["result"]["score"]
    assert hashlib.sha256(bytes.fromhex(record["key"])).hexdigest() == game["deal"]["commitment"]
    assert (record["format"], record["version"], record["times_ms"][0]) == ("spiderhub-game", 1, 0)


def test_an_unsealed_game_has_no_record_before_its_end(asha):
    give_up(asha.start(**SEED))
    practice = asha.start(**SEED)
    for part in ("record", "review"):
        assert refusal(asha.get(f"/api/games/{practice['id']}/{part}")) == (409, "not_ended")


def test_frames_add_up_to_the_views_that_the_player_saw(asha):
    game = asha.start()
    actions = [DEAL, UNDO, *winning_line(game)]
    act(game, *actions)
    frames = asha.fetch(f"/api/games/{game['id']}/replay")["frames"]
    assert [frame["action"] for frame in frames] == [None, *actions]
    rules, columns = Rules.start(Game.objects.get().deal.cards), {}
    for frame in frames:
        rules = rules.apply(action_from_json(frame["action"])) if frame["action"] else rules
        columns |= frame["columns"]
        assert [(column["down"], tuple(column["up"])) for column in columns.values()] == [*View.of(rules.table).columns]
        assert frame["score"] == rules.score


@pytest.fixture
def nearly_won(asha):
    game = asha.start(**SEED)
    return act(game, *winning_line(game)[:-5], RESIGN)


def test_a_review_is_queued_once_then_stored_and_its_line_wins(asha, nearly_won):
    path = f"/api/games/{nearly_won['id']}/review"
    assert asha.fetch(path)["status"] == asha.fetch(path)["status"] == "pending"
    assert [reviews.queue.work_on_next(), reviews.queue.work_on_next()] == [True, False]
    review, played = asha.fetch(path), winning_line(nearly_won)[:-5]
    assert (review["status"], review["last_winnable"], review["played"]) == ("ready", len(played), RESIGN)
    assert Rules.start(Game.objects.get().deal.cards).replay(map(action_from_json, played + review["line"])).table.won
    assert (len(review["progress"]), len(review["frames"])) == (len(played) + 2, len(review["line"]) + 1)


def test_a_review_whose_worker_died_is_taken_up_later(nearly_won, clock):
    Review.objects.create(game_id=nearly_won["id"], claimed_at=Game.objects.get().ended_at)
    assert not reviews.queue.work_on_next()
    clock.shift(analysis_queue.CLAIM_LASTS)
    assert reviews.queue.work_on_next()


def test_the_queue_of_reviews_is_bounded(asha, nearly_won, monkeypatch):
    monkeypatch.setattr(analysis_queue, "MAX_QUEUED", 1)
    asha.fetch(f"/api/games/{nearly_won['id']}/review")
    assert refusal(asha.get(f"/api/games/{give_up(asha.start(**SEED))['id']}/review")) == (503, "busy")


def test_a_review_that_always_fails_is_given_up_and_blocks_no_other(asha, bala, nearly_won, monkeypatch):
    monkeypatch.setattr(analysis_queue, "MAX_QUEUED", 1)
    path, other = f"/api/games/{nearly_won['id']}/review", win(bala.start(**SEED))
    asha.fetch(path)
    with monkeypatch.context() as broken:
        broken.setattr(reviews, "review", lambda *args: 1 / 0)
        assert [reviews.queue.work_on_next() for _ in range(analysis_queue.MAX_TRIES + 1)] == [
            True
        ] * analysis_queue.MAX_TRIES + [False]
    assert refusal(asha.get(path)) == (409, "review_failed")
    bala.fetch(f"/api/games/{other['id']}/review")
    reviews.queue.work_on_next()
    assert bala.fetch(f"/api/games/{other['id']}/review")["status"] == "ready"


def test_each_deal_gives_its_own_cards(asha):
    games = [give_up(asha.start(suits=1, seed=seed)) for seed in ("mango", "guava")]
    decks = [asha.fetch(f"/api/games/{game['id']}/record")["deck"] for game in games]
    assert decks == [Game.objects.get(pk=game["id"]).deal.deck.split() for game in games]
    assert decks[0] != decks[1]
