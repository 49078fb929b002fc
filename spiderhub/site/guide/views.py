from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.http import require_safe

from spiderhub.deals import days
from spiderhub.deals.models import Deal
from spiderhub.leaderboards.scoring import POINTS_RULE
from spiderhub.play.sealing import is_sealed
from spiderhub.site.guide.chapters import CHAPTERS, Chapter
from spiderhub.site.languages import CODES, active_language, in_named_language, remember


def _opened_daily() -> Deal | None:
    """The latest daily whose key anyone may see."""
    latest = Deal.objects.filter(day__lt=days.today(), closes_at__lte=timezone.now()).order_by("-day", "suits").first()
    return latest if latest and not is_sealed(latest, None) else None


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
        "points_rule": POINTS_RULE,
        # Not called here, so that only the chapter that shows it asks the database.
        "opened_daily": _opened_daily,
    }
    response = render(request, chapter.template, context)
    return remember(request, response, language) if language else response
