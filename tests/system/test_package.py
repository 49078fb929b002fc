"""The wheel holds everything: with only its own files and its dependencies, it serves from any folder."""

import os
import re
import subprocess
import sys
import sysconfig
import zipfile

from tests.outside import ROOT
from tests.server import Bot, Server


def test_the_wheel_serves_its_pages_files_and_hindi(tmp_path):
    subprocess.run([sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path], cwd=ROOT, check=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "installed")
    # Without `site`, the editable install of the clone is out of reach.
    program = (sys.executable, "-S", "-c", "from spiderhub.cli import main; main()")
    path = os.pathsep.join([str(tmp_path / "installed"), sysconfig.get_path("purelib")])
    with Server(tmp_path / "data", program, PYTHONPATH=path) as server:
        bot = Bot(server.url)
        game = bot.start(suits=1, daily="today")
        assert bot.play(game, [["deal"]])["seq"] == 1
        page = bot.http.get(game["url"], headers={"Accept-Language": "hi"}).text
        assert "संकेत" in page
        files = re.findall(r'(?:href|src)="(/(?:static|catalogs)/[^"]+)"', page)
        assert {bot.get(file).status_code for file in files} == {200}
