"""Makes `fixture/` with the released code: `python -m tests.upgrade.make_fixture`. It needs the git history."""

import re
import tempfile
from functools import partial
from pathlib import Path

from tests.system.services import Postgres
from tests.upgrade import release, sites
from tests.upgrade.answers import answers_of
from tests.upgrade.questions import questions_about
from tests.upgrade.story import Story


def make(database, folder, manage, new_database):
    story, at = Story(), partial(sites.server_on, folder / "told", new_database(), manage=manage)
    story.tell(story.saturday, at(moment="2026-02-28T10:00:00+00:00", ticking=True))
    story.tell(story.sunday, at(moment="2026-03-01T10:00:00+00:00", ticking=True))
    story.tell(story.monday_morning, at(moment="2026-03-02T10:00:00+00:00", ticking=True))
    story.tell(story.monday_noon, at())
    sql, questions = sites.dump(at()), questions_about(story)

    # The release answers from the dump, just as today's code will.
    server = sites.server_on(folder / "restored", new_database(), manage=manage)
    sites.restore(server, sql)
    with server:
        answers = answers_of(server, story.cookies, questions)
    server.run("audit")
    notes = {"cookies": story.cookies, "games": story.games, "questions": questions, "answers": answers}
    examples = {"bot": _example(manage.parent, "api.md"), "library": _example(manage.parent, "records.md")}
    sites.store(database, sql, notes | {"examples": examples})
    print(f"{database}: {len(story.games)} games, {len(story.challenges)} challenges, {len(answers)} answers")


def _example(root, page):
    return re.search(r"```python\n(.*?)```", (root / "docs" / page).read_text(), re.DOTALL)[1]


def main():
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        manage = release.unpack(folder / "release")
        make("sqlite", folder / "sqlite", manage, lambda: None)
        with Postgres(folder / "postgres") as postgres:
            make("postgresql", folder / "postgresql", manage, postgres.new_database)


if __name__ == "__main__":
    main()
