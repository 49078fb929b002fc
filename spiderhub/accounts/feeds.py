"""A feed that knows who is watching, and closes when they are signed out."""

from typing import TypeVar

from spiderhub.accounts.sessions import player_of, player_topic, session_topics
from spiderhub.core.database import in_database
from spiderhub.realtime.feeds import FeedSocket
from spiderhub.realtime.sockets import Close, Dismissed

T = TypeVar("T")


class ViewerFeedSocket(FeedSocket[T]):
    """A socket keeps the cookies that it opened with, so a page that is now someone else has to open another."""

    viewer_id: int | None = None
    """None for a visitor."""

    async def identify(self) -> None:
        """For `opened` to call first."""
        if player := await in_database(player_of, self.cookies, self.token):
            self.viewer_id = player.pk
            for topic in (*session_topics(self.cookies), player_topic(player.pk)):
                self.subscribe(topic, lambda version: self.soon(self._recheck()))

    async def _recheck(self) -> None:
        if not await in_database(player_of, self.cookies, self.token):
            raise Dismissed(Close.FORBIDDEN)
