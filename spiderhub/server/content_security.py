from contextlib import suppress

from csp.middleware import CSPMiddleware, PolicyParts
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponseBase

from spiderhub.core import links


class ContentSecurityMiddleware(CSPMiddleware):
    """Adds the origin of our sockets to the policy, since early Safari 15 does not count it as 'self'."""

    def get_policy_parts(
        self, request: HttpRequest, response: HttpResponseBase, report_only: bool = False
    ) -> PolicyParts:
        parts = super().get_policy_parts(request, response, report_only)
        if not report_only:
            with suppress(DisallowedHost):
                origin = links.absolute(request, "/").rstrip("/").replace("http", "ws", 1)
                parts.update = {"connect-src": [origin], **(parts.update or {})}
        return parts
