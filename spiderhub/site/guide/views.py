from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_safe

from spiderhub.deals import days
from spiderhub.deals.models import Deal
from spiderhub.leaderboards.scoring import POINTS_RULE
from spiderhub.play.sealing import is_sealed
from spiderhub.site.guide.chapters import CHAPTERS, Chapter
from spiderhub.site.languages import language_prefix


def _opened_daily() -> Deal | None:
    """The latest daily whose key anyone may see."""
    latest = Deal.objects.filter(day__lt=days.today(), closes_at__lte=timezone.now()).order_by("-day", "suits").first()
    return latest if latest and not is_sealed(latest, None) else None


@require_safe
def read(request: HttpRequest, chapter: Chapter) -> HttpResponse:
    prefix = language_prefix(request)
    contents = [
        {"label": each.label, "path": prefix + reverse(each.route), "current": each == chapter} for each in CHAPTERS
    ]
    context = {
        "contents": contents,
        "following": contents[CHAPTERS.index(chapter) + 1 :][:1],
        "root": contents[0]["path"],
        "points_rule": POINTS_RULE,
        # Not called here, so that only the chapter that shows it asks the database.
        "opened_daily": _opened_daily,
    }
    return render(request, chapter.template, context)
