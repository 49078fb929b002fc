import pytest

from spiderhub.site.guide.chapters import CHAPTERS
from tests.browser.looks import faults_in_looks


@pytest.mark.parametrize("path", [f"/guide/{chapter.folder}" for chapter in CHAPTERS])
def test_a_chapter_is_accessible_and_fits_a_small_phone(page, path):
    assert faults_in_looks(page, path) == []
