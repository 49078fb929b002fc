"""The challenge socket."""

import json

import msgspec

from spiderhub.challenges import messages
from spiderhub.challenges.consumers import ChallengeSocket
from spiderhub.challenges.models import Challenge
from spiderhub.challenges.standings import Standings
from tests.spiderhub.people import DEAL, UNDO, act, give_up


def test_each_watcher_is_sent_what_the_api_would_tell_them(asha, bala, person):
    race, stranger = asha.challenge(race=True), person()
    bala.do(f"/api/challenges/{race['code']}/join")
    for _ in ("in the lobby", "under way"):
        encoded = messages.Messages(standings := Standings.of(Challenge.objects.get()))
        for viewer in (asha.player.pk, bala.player.pk, None, 0):
            assert json.loads(encoded.whole(viewer)) == {"type": "challenge", **standings.to_json(viewer)}
        assert [entry["you"] for entry in standings.to_json(asha.player.pk)["waiting"]] in ([True, False], [])
        asha.do(f"/api/challenges/{race['code']}/start")
    assert not any(entry["you"] for entry in stranger.fetch(f"/api/challenges/{race['code']}")["entries"])


def test_each_row_is_encoded_once_however_many_watch(asha, person, monkeypatch):
    code, others = asha.challenge()["code"], [person() for _ in range(4)]
    for other in others:
        other.start(challenge=code)
    encoded, rows, encode = messages.Messages(Standings.of(Challenge.objects.get())), [], msgspec.json.encode
    monkeypatch.setattr(msgspec.json, "encode", lambda row: rows.append(row) or encode(row))
    texts = [encoded.whole(viewer) for viewer in (*(other.player.pk for other in others), None, 0)]
    assert (len(rows), len(set(texts)), texts[-1] is texts[-2]) == (5, 5, True)


def test_a_table_is_sent_the_leaders_and_its_own_row(asha, bala, person, connect, monkeypatch):
    monkeypatch.setattr(messages, "LEADERS", 1)
    challenge = asha.challenge()
    give_up(bala.start(challenge=challenge["code"]))
    act(person().start(challenge=challenge["code"]), DEAL, UNDO)
    game = asha.start(challenge=challenge["code"])
    table = connect(asha, challenge["socket"] + "?view=table")
    first = table.reply()
    assert (first["type"], first["ended"], first["open"]) == ("rivals", 1, True)
    assert [(row["place"], row["you"], row["status"]) for row in first["entries"]] == [
        (1, False, "resigned"),
        (None, True, "playing"),
    ]
    act(game, DEAL, UNDO, DEAL, UNDO, ["resign"])
    assert table.until(lambda message: message["ended"] == 2)["entries"][1]["place"] == 3


def test_a_watcher_that_cannot_be_sent_to_is_dropped_alone(asha, bala, person, connect, monkeypatch):
    challenge = asha.challenge()
    broken, sound = connect(asha, challenge["socket"]), connect(person(), challenge["socket"])
    broken.reply(), sound.reply()
    host, say = asha.player.pk, ChallengeSocket.say

    async def failing(socket, text):
        if socket.viewer_id == host:
            raise OSError
        await say(socket, text)

    monkeypatch.setattr(ChallengeSocket, "say", failing)
    for count, newcomer in enumerate((bala, person()), 1):
        newcomer.start(challenge=challenge["code"])
        sound.until(lambda message, count=count: len(message["entries"]) == count)
    assert (broken.close_code(), len(connect(person(), challenge["socket"]).reply()["entries"])) == (4503, 2)
