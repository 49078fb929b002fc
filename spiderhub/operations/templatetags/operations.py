from django import template

from spiderhub.operations import unlisted_proxy

register = template.Library()

register.simple_tag(unlisted_proxy.warning, name="proxy_warning")
