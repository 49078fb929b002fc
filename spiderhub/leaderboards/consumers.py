"""The board socket: a deal's first page, as results land."""

from spiderhub.deals.models import Deal
from spiderhub.leaderboards.boards import Board
from spiderhub.leaderboards.storage import board_topic
from spiderhub.realtime.feeds import FeedSocket, Snapshot
from spiderhub.realtime.sockets import to_text

LANDED = 10


class BoardSocket(FeedSocket[str]):
    """Every watcher gets the same text, so a result costs one load and one encoding however many watch."""

    kind = "board"
    refresh_seconds = 20

    @classmethod
    def load(cls, argument: str) -> Snapshot[str]:
        board = Board.of_deal(Deal.objects.by_id(argument))
        message = {
            "type": "board",
            "total": board.total,
            "entries": [row.to_json() for row in board.rows()],
            "landed": [row.to_json() for row in board.latest(LANDED)],
        }
        return Snapshot(to_text(message), [board_topic(argument)])

    def render(self, content: str) -> str:
        return content
