"""Every way that the server says no over HTTP: a stable code, a status and a sentence for the player."""

import msgspec
from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

from spiderhub.core.replies import Refusal

_REFUSALS: dict[str, tuple[int, str | Promise]] = {
    "malformed": (400, _("The request could not be read: %(detail)s")),
    "bad_request": (400, _("The request could not be read.")),
    "bad_seed": (400, _("A seed has 1 to 64 characters, and no control characters.")),
    "bad_day": (400, _("Write the day as year-month-day, such as 2026-12-25.")),
    "bad_position": (400, _("There is no such position to play on from.")),
    "bad_log": (400, _("This game does not follow the rules: %(detail)s")),
    "too_many_seats": (400, _("A challenge has at most 200 seats, and a race at most 20.")),
    "too_many_hours": (400, _("A challenge stays open for at most 168 hours.")),
    "strict_needs_fresh_cards": (400, _("Only a challenge on fresh cards can be strict.")),
    "bad_start": (400, _("Choose a start time between now and 30 days from now.")),
    "own_link": (400, _("This is your own friend link. Send it to someone else.")),
    "bad_name": (400, "%(detail)s"),
    "bad_token": (401, _("This token is not known. It may have been revoked or replaced.")),
    "csrf": (403, _("This page is out of date, or cookies are blocked. Reload it and try again.")),
    "forbidden": (403, _("You are not allowed to do that.")),
    "sealed": (403, _("These cards are still sealed, so that everyone has the same chance.")),
    "bad_season": (400, _("A season ends today or later, has at most %(most)d days, and cannot drop them all.")),
    "season_overlaps": (400, _("A season must begin after the last one ended.")),
    "members_only": (403, _("Only this club’s members can see it. Ask one of them for its link.")),
    "not_owner": (403, _("Only the club’s owner can do that.")),
    "people_only": (403, _("A bot account cannot be in a club.")),
    "old_invite": (404, _("This club link does not work. Ask a member for the new one.")),
    "season_running": (
        409,
        _("These dates would end the running season early. Its champion will be whoever leads it then."),
    ),
    "club_full": (409, _("A club has at most %(most)d members.")),
    "too_many_clubs": (409, _("A player can be in at most %(most)d clubs.")),
    "not_host": (403, _("Only the host can do that.")),
    "removed": (403, _("The host has removed you from this tournament.")),
    "not_friends": (403, _("You can only invite your friends.")),
    "not_registered": (403, _("A bot needs an account with a password, so that you can revoke its token.")),
    "has_ranked_games": (403, _("This account has played ranked games as a person. Make a new one for the program.")),
    "not_found": (404, _("There is nothing at this address.")),
    "method_not_allowed": (405, _("This address does not take that kind of request.")),
    "not_ended": (409, _("This game has not ended yet.")),
    "ranked_unfinished": (409, _("Finish your ranked game on this deal first.")),
    "challenge_full": (409, _("Every seat in this challenge is taken.")),
    "challenge_closed": (409, _("This challenge has closed.")),
    "under_way": (409, _("Play has begun, so it is too late for that.")),
    "already_played": (409, _("You have played this seed, so that game would be your entry, with no second try.")),
    "cards_closed": (
        409,
        _("These cards are closed, so no new game on them counts. A challenge needs fresh ones."),
    ),
    "not_started": (409, _("The race has not started yet.")),
    "not_a_race": (409, _("This challenge is not a race. Start its game to take a seat.")),
    "name_taken": (409, _("Someone here already goes by that name. Please choose another.")),
    "tournament_over": (409, _("This tournament has no round left to play.")),
    "tournament_full": (409, _("A tournament has at most %(most)d players.")),
    "nobody_entered": (409, _("Nobody is in this tournament, so a round cannot start.")),
    "review_failed": (409, _("We could not review this game. Its replay and the solution still work.")),
    "too_many_friends": (409, _("A player can have at most %(most)d friends.")),
    "too_large": (413, _("A request may hold at most 64 KiB, or 512 KiB for a casual game.")),
    "too_fast": (429, _("Too many %(what)s for now. Try again in %(minutes)d min.")),
    "server_error": (500, _("Something went wrong on our side. Please try again.")),
    "preparing": (503, _("This deal is still being checked. Try again in a moment.")),
    "busy": (503, _("The server is busy. Try again in a moment.")),
    "unavailable": (503, _("The server cannot reach its storage. Nothing is lost; try again in a moment.")),
}


def codes_by_status() -> dict[int, list[str]]:
    statuses = sorted({status for status, _message in _REFUSALS.values()})
    return {status: [code for code, refusal in _REFUSALS.items() if refusal[0] == status] for status in statuses}


class Refused(Exception):
    """A request that will not be carried out. `details` fill the message and go out beside the code."""

    def __init__(self, code: str, **details: object) -> None:
        super().__init__(code)
        self.code, self.details = code, details
        self.status, self._template = _REFUSALS[code]

    @property
    def message(self) -> str:
        """In the active language."""
        return str(self._template) % self.details

    def to_json(self) -> dict[str, object]:
        limit = str(self.details["limit"]) if "limit" in self.details else msgspec.UNSET
        return dict(msgspec.to_builtins(Refusal(self.code, self.message, limit)))
