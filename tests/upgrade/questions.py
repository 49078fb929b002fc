"""What the release is asked about the story's site: every documented GET, as the people whose answers differ."""

PLAYERS = ("asha", "meera", "guest", "other", "cheat", "idle")
FILTERS = ("friends=1", "registered=1", "no_undo=1", "no_hints=1", "from=2", "friends=1&no_hints=1")
REVIEWED = "other resigned an old daily"
SEALED = ("asha won today", "meera won an open challenge", "guest is half way through today")
PAGES = (
    *("/", "/boards/", "/calendar/", "/me/", "/challenges/new/", "/friends/", "/admin/"),
    *(f"/accounts/{page}" for page in ("", "register/", "login/", "email/", "password/", "delete/", "reset/")),
)
SAME_FOR_ALL = (
    *("/healthz", "/readyz", "/robots.txt", "/sitemap.xml", "/guide/", "/hi/guide/"),
    *(f"/guide/{chapter}/" for chapter in ("strategy", "history", "questions", "fair-play", "other-solitaires")),
)


def questions_about(story):
    parts = (_players, _games, _deals, _periods, _challenges, _pages, _commands)
    return [*(question for part in parts for question in part(story)), ("metrics", "visitor", "/metrics")]


def questions_about_contests(story):
    """What the second release added."""
    parts = (_own_records, _tokens, _clubs, _tournaments, _ratings, _newer_pages)
    return [question for part in parts for question in part(story)]


def _players(story):
    yield from (("json", who, "/api/me") for who in story.cookies)
    yield from (("json", who, "/accounts/data/") for who in PLAYERS)


def _games(story):
    for name, game in story.games.items():
        player, path = name.split()[0], f"/api/games/{game['id']}"
        yield from (("json", player, path + part) for part in ("", "/record", "/replay"))
        yield "json", "visitor", f"{path}/replay"
        yield "socket", player, game["socket"]
    # Asking for any other review would start a search.
    for name in (REVIEWED, *SEALED):
        path = f"/api/games/{story.games[name]['id']}"
        yield from (("json", who, path + part) for who in ("other", "cheat") for part in ("", "/review", "/record"))


def _deals(story):
    yield from (("json", "visitor", f"/api/dailies/{day}") for day in ("today", "2026-02-28", "2026-03-03", "soon"))
    for deal in dict.fromkeys(game["deal"]["id"] for game in story.games.values()):
        yield from (("json", who, f"/api/deals/{deal}/solution") for who in ("visitor", "asha"))
        yield from (("json", who, f"/api/deals/{deal}/leaderboard") for who in ("asha", "guest"))
        yield "socket", "visitor", f"/ws/deals/{deal}"
    fullest = story.games["asha won an old daily"]["deal"]["id"]
    yield from (("json", "meera", f"/api/deals/{fullest}/leaderboard?{only}") for only in FILTERS)


def _periods(story):
    for board in ("week/1", "month/1", "all/1", "all/2", "all/4", "week/1?day=2026-02-28", "month/1?day=2026-02-28"):
        yield from (("json", who, f"/api/leaderboards/{board}") for who in ("visitor", "meera"))
    yield from (("json", "asha", f"/api/leaderboards/all/1?{only}") for only in FILTERS)


def _challenges(story):
    for challenge in story.challenges.values():
        yield from (("json", who, f"/api/challenges/{challenge['code']}") for who in ("visitor", "asha", "other"))
        yield from (("socket", who, challenge["socket"]) for who in ("visitor", "guest"))
        yield "page", "asha", challenge["url"]


def _pages(story):
    yield from (("page", "visitor", path) for path in (*SAME_FOR_ALL, *story.links))
    yield from (("page", who, path) for who in ("visitor", "guest", "meera") for path in PAGES)
    yield "page", "operator", "/admin/"
    for name in (REVIEWED, "guest let an old daily expire", "guest won a race in more moves", *SEALED):
        game, deal = story.games[name]["url"], story.games[name]["deal"]["url"]
        yield from (("page", name.split()[0], path) for path in (game, f"{game}replay/", deal, f"{deal}solution/"))
    yield "page", "other", f"{story.games[REVIEWED]['url']}review/"


def _commands(story):
    yield "command", "visitor", "deal --daily today --suits 1"
    yield "command", "visitor", "deal --seed 'मकड़ी का जाला' --suits 2"


def _own_records(story):
    yield from (("json", who, f"/api/me/{part}") for who in story.cookies for part in ("statistics", "games"))
    yield "json", "other", f"/api/games/{story.games[REVIEWED]['id']}/lessons"
    yield from (("json", who, "/accounts/data/") for who in ("regular", "phone", "robot"))


def _tokens(story):
    yield from (("json", who, path) for who in story.tokens for path in ("/api/me", "/api/me/games"))
    deal = story.games["program won today"]["deal"]["id"]
    yield from (("json", "program", f"/api/deals/{deal}/leaderboard?{only}") for only in ("bots=1", "strict=1"))


def _clubs(story):
    for club in story.clubs.values():
        path = f"/api/clubs/{club['id']}"
        yield from (("json", who, path) for who in ("asha", "meera", "guest", "other", "visitor"))
        yield "csv", "asha", f"{path}/table.csv"
        yield from (("page", who, club["url"] + part) for who in ("asha", "other") for part in ("", "settings/"))
        yield "page", "visitor", f"/clubs/join/{club['invite']}/"
    monthly = story.clubs["monthly"]
    yield "csv", "asha", f"/api/clubs/{monthly['id']}/table.csv?season={monthly['season']['from']}"
    yield "page", "asha", f"{monthly['url']}seasons/{monthly['season']['from']}/"


def _tournaments(story):
    for tournament in story.tournaments.values():
        for who in ("visitor", "asha", "guest"):
            yield "json", who, f"/api/tournaments/{tournament['code']}"
            yield "socket", who, tournament["socket"]
            yield "page", who, tournament["url"]
        yield "page", "visitor", f"{tournament['url']}screen/"


def _ratings(story):
    yield from (("json", who, "/api/ratings/1") for who in ("visitor", "asha", "meera", "regular"))
    yield from (("json", "asha", f"/api/ratings/{board}") for board in ("1?friends=1", "1?bots=1", "2"))


def _newer_pages(story):
    paths = ("/play/", "/ratings/", "/clubs/new/", "/tournaments/new/", "/report/", "/accounts/bot/", "/privacy/")
    yield from (("page", who, path) for who in ("visitor", "asha") for path in paths)
