"""Text fits its box, in fonts that have its letters."""

import pytest
from django.conf import settings
from hypothesis import given
from hypothesis import strategies as st
from polib import pofile

from spiderhub.pictures.typesetting import Box, fit, legible

BOX = Box(70, 184, 1060, 136, largest=92, smallest=34)


@pytest.mark.parametrize(
    ("typed", "drawn"),
    [
        ("Zoë Nguyễn Дима", "Zoë Nguyễn Дима"),
        ("क्षितिज र्\u200dया", "क्षितिज र्\u200dया"),
        ("🎉 Diwali👨\u200d👩\u200d👧cup ♠\ufe0f", "Diwali cup"),
        ("\u202eAsha\u200f", "Asha"),
        ("முருகன்", ""),
        ("Ravi ரவி", ""),
        ("مريم 2", ""),
        ("🎉!", ""),
    ],
)
def test_a_sign_that_the_fonts_lack_is_left_out_and_a_letter_leaves_nothing(typed, drawn):
    assert legible(typed) == drawn


def test_the_fonts_have_every_letter_of_the_pictures_own_words():
    catalogs = [pofile(path) for path in (settings.FRONTEND / "locale/pictures").rglob("*.po")]
    words = [
        text for catalog in catalogs for entry in catalog for text in (entry.msgstr, *entry.msgstr_plural.values())
    ]
    assert words
    assert [text for text in words if legible(text) != text] == []


def test_each_script_is_shaped_apart():
    runs = fit("Asha शर्मा 2", BOX)
    assert [(run.text, run.family) for run in runs] == [
        ("Asha ", "Noto Sans"),
        ("शर्मा", "Noto Sans Devanagari"),
        (" 2", "Noto Sans"),
    ]
    assert BOX.x < runs[0].x < runs[1].x < runs[2].x


def test_text_shrinks_then_wraps_and_is_cut_only_at_the_last():
    def lines(text):
        return [(run.text, run.size) for run in fit(text, BOX)]

    assert lines("Meera") == [("Meera", BOX.largest)]
    [(whole, size)] = lines("W" * 30)
    assert (whole, size < BOX.largest) == ("W" * 30, True)
    assert [text for text, _ in lines("The Greater Bengaluru Retired Teachers’ Spider Solitaire Cup")] == [
        "The Greater Bengaluru Retired",
        "Teachers’ Spider Solitaire Cup",
    ]
    [(cut, size), (dots, _)] = lines("क्षि" * 60)
    assert (cut.replace("क्षि", ""), dots, size) == ("", "…", BOX.smallest)


@given(st.text(max_size=80) | st.text("Wi क्षि\u200d🎉<", max_size=120))
def test_any_text_stays_in_its_box(text):
    for run in fit(legible(text), BOX):
        assert BOX.x <= run.x <= BOX.x + BOX.width
        assert BOX.y + run.size / 2 < run.y < BOX.y + BOX.height
