from typing import Any

from django import template

from spiderhub.accounts import name_check
from spiderhub.moderation import activity
from spiderhub.moderation.models import Flag, Report

register = template.Library()


@register.simple_tag
def site_activity() -> dict[str, Any]:
    return {
        "days": activity.recent(),
        "names": name_check.operators_list(),
        "reports": Report.objects.filter(closed=False).count(),
        "flags": Flag.objects.filter(dismissed=False, game__struck=False, game__player__is_active=True).count(),
    }
