"""Makes a site in `fixture/` with a release's code: `python -m tests.upgrade.make_fixture RELEASE`.

RELEASE is `first` or `second`. It needs the git history, PostgreSQL and Chromium, and the first release also needs
`pip install django-csp`.
"""

import argparse
import re
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

from tests.system.services import Postgres
from tests.upgrade import release, sites
from tests.upgrade.answers import answers_of
from tests.upgrade.second_story import SecondStory
from tests.upgrade.story import Story

STORIES = {"first": Story, "second": SecondStory}


def make(name, database, folder, manage, new_database):
    story, at = STORIES[name](), partial(sites.server_on, folder / "told", new_database(), manage=manage)
    for moment, chapter in story.chapters():
        story.tell(chapter, at(moment=moment, ticking=moment != sites.UPGRADED_AT))
    sql, notes = sites.dump(at()), story.notes()

    # The release answers from the dump, just as today's code will.
    server = sites.server_on(folder / "restored", new_database(), manage=manage)
    sites.restore(server, sql)
    with server:
        answers = answers_of(server, notes)
    server.run("audit")
    examples = {program: _example(manage.parent, page) for program, page in story.EXAMPLES.items()}
    sites.store(name, database, sql, notes | {"answers": answers, "examples": examples})
    print(f"{database}: {len(story.games)} games, {len(story.challenges)} challenges, {len(answers)} answers")


def _example(root, page):
    return re.search(r"```python\n(.*?)```", (root / "docs" / page).read_text(), re.DOTALL)[1]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("release", choices=STORIES)
    name = parser.parse_args().release
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        manage = release.unpack(folder / "release", name)
        if (manage.parent / "game" / "coach").exists():
            # Compiling it can take longer than the story waits for a hint.
            warm_up = [sys.executable, "-c", "import game.coach; game.coach.warm_up()"]
            subprocess.run(warm_up, cwd=manage.parent, check=True)
        make(name, "sqlite", folder / "sqlite", manage, lambda: None)
        with Postgres(folder / "postgres") as postgres:
            make(name, "postgresql", folder / "postgresql", manage, postgres.new_database)


if __name__ == "__main__":
    main()
