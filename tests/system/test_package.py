"""The package holds everything: with only its own files and its dependencies, it serves from any folder."""

import os
import re
import shutil
import subprocess
import sys
import sysconfig
from io import BytesIO

import imagesize
import pytest

from spiderhub.pictures import raster
from tests.outside import ROOT
from tests.server import Bot, Server, eventually


def copy_as_the_image_does(folder):
    folder.mkdir()
    for name in " ".join(re.findall(r"^COPY (?!--)(.+) \S+$", (ROOT / "Dockerfile").read_text(), re.M)).split():
        if (ROOT / name).is_dir():
            shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__", "*.mo"))
        else:
            shutil.copy(ROOT / name, folder)
    return folder


def wheel(source):
    subprocess.run([sys.executable, "-m", "hatchling", "build", "-t", "wheel"], cwd=source, check=True)
    return next(source.glob("dist/*.whl"))


def git_url(source):
    shutil.copy(ROOT / ".gitignore", source)
    git = ["git", "-c", "user.name=Test", "-c", "user.email=test@example.org", "-c", "commit.gpgsign=false"]
    for command in (["init", "-q"], ["add", "."], ["commit", "-qm", "Everything"]):
        subprocess.run([*git, *command], cwd=source, check=True)
    return f"git+{source.as_uri()}"


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    """Most of a first start is spent on the database and the daily."""
    return tmp_path_factory.mktemp("data")


@pytest.mark.parametrize("package", [wheel, git_url])
def test_once_installed_it_serves_the_daily_its_files_hindi_and_a_picture(tmp_path, data, package):
    installed, options = tmp_path / "installed", "-q --no-index --no-deps --no-build-isolation --no-compile --target"
    wanted = package(copy_as_the_image_does(tmp_path / "source"))
    subprocess.run([sys.executable, "-m", "pip", "install", *options.split(), installed, wanted], check=True)
    # Without its fonts, a picture would still be drawn, but blank.
    assert {path.name for path in installed.glob("spiderhub/pictures/fonts/*")} == {
        path.name for path in raster.FONTS.iterdir()
    }
    # Without `site`, the editable install of the clone is out of reach.
    program = (sys.executable, "-S", installed / "bin" / "spiderhub")
    path = os.pathsep.join([str(installed), sysconfig.get_path("purelib")])
    with Server(data, program, PYTHONPATH=path) as server:
        bot = Bot(server.url)
        game = bot.start(suits=1, daily="today")
        assert bot.play(game, [["deal"], ["resign"]])["seq"] == 2
        page = bot.http.get(game["url"], headers={"Accept-Language": "hi"}).text
        assert "संकेत" in page
        files = re.findall(r'(?:href|src)="(/(?:static|catalogs)/[^"]+)"', page)
        assert {bot.get(file).status_code for file in files} == {200}
        picture = bot.post(f"/api/games/{game['id']}/share").json()["picture"]
        eventually(lambda: bot.get(picture).status_code != 503)
        assert imagesize.get(BytesIO(bot.get(picture).content)) == (1200, 630)
