from typing import Any

from django import forms
from django.utils.text import normalize_newlines


class LinesField(forms.CharField):
    """A browser counts a line break as one character against `maxlength`, and then sends it as two."""

    def to_python(self, value: Any) -> str | None:
        text = super().to_python(value)
        return text and normalize_newlines(text)
