from django import template
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from spiderhub.site.guide import figures

register = template.Library()


@register.simple_block_tag
def figure(content: SafeString, scene: str) -> str:
    """Draws one of guide/scenes.py. The caption says all that the picture does, since screen readers get only that."""
    return render_to_string("site/guide/figure.html", {"figure": figures.figure(scene), "caption": content})
