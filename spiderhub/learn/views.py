"""The tutorial's page. It is the same for every player and every `?next=`, so a browser can keep it for use offline."""

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.translation import get_language
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from game import action_to_json
from spiderhub.learn.steps import Step, steps
from spiderhub.play.modules import modules_of


def _as_json(step: Step) -> dict[str, object]:
    """A `Step` of js/learn/attempt.js."""
    return {
        "title": step.title,
        "columns": [column._asdict() for column in step.table.columns],
        "stock": step.table.stock,
        "tasks": [task._asdict() | {"action": action_to_json(task.action)} for task in step.tasks],
        "rule": step.rule,
    }


def page(request: HttpRequest | None = None) -> str:
    """With no request it holds no token, and so no language switch."""
    context = {
        "learning": True,
        "config": {"steps": [_as_json(step) for step in steps()]},
        "modules": modules_of("js/learn/main.js"),
        "LANGUAGE_CODE": get_language(),
    }
    return render_to_string("learn/tutorial.html", context, request)


@require_safe
@cache_control(private=True, no_cache=True)
def tutorial(request: HttpRequest) -> HttpResponse:
    return HttpResponse(page(request))
