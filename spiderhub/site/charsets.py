"""Every request is read as UTF-8. Django would decode it by whichever of Python's codecs the client names."""

import codecs
from collections.abc import Callable

from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest

from spiderhub.api.json_views import respond_in_json
from spiderhub.core.errors import Refused

_FORMS = ("application/x-www-form-urlencoded", "multipart/form-data")


def utf8_middleware(get_response: Callable[[HttpRequest], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    """It stands before whatever reads a form, which would raise where no handler can answer."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if request.encoding:
            if request.content_type in _FORMS and codecs.lookup(request.encoding).name != "utf-8":
                if request.path.startswith("/api/"):
                    return respond_in_json(Refused("bad_request"))
                return HttpResponseBadRequest("Send the form as UTF-8.", content_type="text/plain")
            request.encoding = "utf-8"
        return get_response(request)

    return middleware
