from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from spiderhub.web.guide.chapters import CHAPTERS, Chapter
from spiderhub.web.site.languages import CODES, active_language, in_named_language


@require_safe
@in_named_language
def read(request: HttpRequest, chapter: Chapter) -> HttpResponse:
    # A reader who came by one language's address stays in that language from chapter to chapter.
    language = None if request.path == chapter.path() else active_language()
    contents = [{"label": each.label, "path": each.path(language), "current": each == chapter} for each in CHAPTERS]
    context = {
        "contents": contents,
        "following": contents[CHAPTERS.index(chapter) + 1 :][:1],
        "root": CHAPTERS[0].path(language),
        "canonical": chapter.path(active_language()),
        "alternates": {code: chapter.path(code) for code in CODES} | {"x-default": chapter.path()},
        "after_language_switch": chapter.path(),
    }
    return render(request, chapter.template, context)
